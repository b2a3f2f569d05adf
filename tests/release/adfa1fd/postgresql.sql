CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.answers (
    guild_id bigint NOT NULL,
    day integer NOT NULL,
    user_id bigint NOT NULL,
    level integer NOT NULL,
    fingerprint text NOT NULL,
    expression text NOT NULL,
    answered_at timestamp with time zone NOT NULL
);
CREATE TABLE public.attempts (
    guild_id bigint NOT NULL,
    day integer NOT NULL,
    user_id bigint NOT NULL,
    level integer NOT NULL,
    hints integer NOT NULL,
    gave_up boolean NOT NULL,
    found integer NOT NULL,
    points integer NOT NULL
);
CREATE TABLE public.challenges (
    challenge_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    channel_id bigint NOT NULL,
    starter_id bigint NOT NULL,
    puzzle text NOT NULL,
    solutions text NOT NULL,
    total integer,
    closes_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    claimed_until timestamp with time zone,
    message_id bigint
);
CREATE TABLE public.champions (
    guild_id bigint NOT NULL,
    week text NOT NULL,
    user_id bigint NOT NULL,
    rank integer NOT NULL,
    points integer NOT NULL
);
CREATE TABLE public.deals (
    day integer NOT NULL,
    hands text NOT NULL,
    bonus text
);
CREATE TABLE public.entries (
    guild_id bigint NOT NULL,
    race_id bigint NOT NULL,
    number integer NOT NULL,
    user_id bigint NOT NULL,
    interaction_id bigint NOT NULL,
    milliseconds integer NOT NULL,
    expression text NOT NULL,
    distance bigint
);
CREATE TABLE public.exclusions (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL
);
CREATE TABLE public.finds (
    guild_id bigint NOT NULL,
    challenge_id bigint NOT NULL,
    user_id bigint NOT NULL,
    fingerprint text NOT NULL,
    expression text NOT NULL,
    found_at timestamp with time zone NOT NULL
);
CREATE TABLE public.players (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    streak integer NOT NULL,
    best_streak integer NOT NULL,
    last_day integer,
    easy integer NOT NULL,
    medium integer NOT NULL,
    hard integer NOT NULL,
    race_wins integer NOT NULL,
    bonus integer DEFAULT 0 NOT NULL,
    remind boolean DEFAULT false NOT NULL,
    name text,
    zone text
);
CREATE TABLE public.posts (
    guild_id bigint NOT NULL,
    day integer NOT NULL,
    kind text NOT NULL,
    channel_id bigint NOT NULL,
    tried_at timestamp with time zone NOT NULL,
    message_id bigint,
    stale boolean NOT NULL
);
CREATE TABLE public.races (
    channel_id bigint NOT NULL,
    guild_id bigint NOT NULL,
    race_id bigint NOT NULL,
    starter_id bigint NOT NULL,
    game text NOT NULL,
    rounds integer NOT NULL,
    seconds integer NOT NULL,
    large integer NOT NULL,
    due_at timestamp with time zone NOT NULL,
    phase text NOT NULL,
    number integer NOT NULL,
    puzzle text NOT NULL,
    best text NOT NULL,
    closes_at timestamp with time zone,
    message_id bigint,
    stopped boolean NOT NULL,
    numbers text,
    opening_id bigint
);
CREATE TABLE public.rounds (
    guild_id bigint NOT NULL,
    day integer NOT NULL,
    opens_at timestamp with time zone NOT NULL,
    closes_at timestamp with time zone NOT NULL,
    binding boolean,
    streak integer NOT NULL,
    names_week text,
    bonus boolean DEFAULT false NOT NULL
);
CREATE TABLE public.scores (
    guild_id bigint NOT NULL,
    period text NOT NULL,
    user_id bigint NOT NULL,
    points integer NOT NULL
);
CREATE TABLE public.servers (
    guild_id bigint NOT NULL,
    channel_id bigint,
    role_id bigint,
    minute integer NOT NULL,
    zone text NOT NULL,
    weekdays integer NOT NULL,
    paused boolean NOT NULL,
    trouble text,
    due_at timestamp with time zone,
    claimed_until timestamp with time zone,
    left_at timestamp with time zone,
    language text,
    bonus boolean DEFAULT true NOT NULL,
    changed_at timestamp with time zone
);
CREATE TABLE public.shares (
    guild_id bigint NOT NULL,
    day integer NOT NULL,
    user_id bigint NOT NULL,
    solved integer NOT NULL
);
CREATE TABLE public.uptime (
    shard_count integer NOT NULL,
    shard_id integer NOT NULL,
    since timestamp with time zone NOT NULL,
    until timestamp with time zone NOT NULL
);
INSERT INTO public.alembic_version VALUES
	('0002');
INSERT INTO public.answers VALUES
	(288230376151711744, 367, 1588889596723200005, 2, '0fb6644cbbb2758f', '10 × 5 − 13 × 2', '2027-01-02 12:00:05.551055+00'),
	(288230376151711744, 367, 1588889596723200005, 3, '7759202a29ea4877', '(12 − 9) × 8 × 1²', '2027-01-02 12:00:05.59121+00'),
	(288230376151711744, 367, 1588889596723200009, 1, '60bf3cbf30bb7903', '(10 + 6 − 8) × 3', '2027-01-02 12:00:05.609196+00'),
	(0, 367, 1588889596723200013, 0, 'eff7e4a2611f7d2b', '13 × 1 + 12 − 1', '2027-01-02 12:00:05.627032+00'),
	(288230376151711744, 367, 1588889596723200007, 0, 'eff7e4a2611f7d2b', '13 × 1 + 12 − 1', '2027-01-02 12:00:05.640483+00'),
	(288230376151711744, 368, 1588889596723200005, 2, '0c8d6c0f1026e69b', '10 × 3 + 4 − 10', '2027-01-03 12:00:00.815696+00'),
	(288230376151711744, 368, 1588889596723200005, 3, '0eb3b06fa06f762c', '(3 − 11 ÷ 11) × 13 − 2', '2027-01-03 12:00:00.837269+00'),
	(288230376151711744, 368, 1588889596723200009, 1, 'b53831eefcf0d180', '(9 + 4 − 5) × 3', '2027-01-03 12:00:00.853853+00'),
	(0, 368, 1588889596723200013, 0, '528693f92ed6aafb', '12 + 11 + 8 ÷ 8', '2027-01-03 12:00:00.870428+00'),
	(288230376151711744, 368, 1588889596723200007, 0, '528693f92ed6aafb', '12 + 11 + 8 ÷ 8', '2027-01-03 12:00:00.884371+00'),
	(288230376151711744, 369, 1588889596723200005, 2, '0f63c2abc3fa8247', '(10 + 1) × 3 − 9', '2027-01-04 12:00:00.859319+00'),
	(288230376151711744, 369, 1588889596723200005, 3, '8291127152980cbe', '(75 + 6) × (9 − 1) + 7', '2027-01-04 12:00:00.92156+00'),
	(288230376151711744, 369, 1588889596723200009, 1, '6357fd76798d7719', '(10 + 9 − 13) × 4', '2027-01-04 12:00:00.946377+00'),
	(0, 369, 1588889596723200013, 0, '38739bdbf7c76107', '(6 − 4) × 6 × 2', '2027-01-04 12:00:00.970619+00'),
	(288230376151711744, 369, 1588889596723200007, 0, '38739bdbf7c76107', '(6 − 4) × 6 × 2', '2027-01-04 22:30:00.824641+00'),
	(288230376151711744, 370, 1588889596723200005, 2, 'ccff00d7ef1c53cf', '(13 × 8 − 8) ÷ 4', '2027-01-05 12:00:01.079518+00'),
	(0, 370, 1588889596723200013, 0, 'ffd9f9bd502f2864', '12 + 12 + 3 − 3', '2027-01-05 12:00:01.119873+00');
INSERT INTO public.attempts VALUES
	(288230376151711744, 367, 1588889596723200005, 2, 0, false, 1, 30),
	(288230376151711744, 367, 1588889596723200005, 3, 0, false, 1, 20),
	(288230376151711744, 367, 1588889596723200009, 1, 0, false, 1, 20),
	(0, 367, 1588889596723200013, 0, 0, false, 1, 10),
	(288230376151711744, 367, 1588889596723200007, 0, 0, false, 1, 10),
	(288230376151711744, 368, 1588889596723200005, 2, 0, false, 1, 30),
	(288230376151711744, 368, 1588889596723200005, 3, 0, false, 1, 20),
	(288230376151711744, 368, 1588889596723200009, 1, 0, false, 1, 20),
	(0, 368, 1588889596723200013, 0, 0, false, 1, 10),
	(288230376151711744, 368, 1588889596723200007, 0, 0, false, 1, 10),
	(288230376151711744, 369, 1588889596723200005, 2, 0, false, 1, 30),
	(288230376151711744, 369, 1588889596723200005, 3, 0, false, 1, 20),
	(288230376151711744, 369, 1588889596723200009, 1, 0, false, 1, 20),
	(0, 369, 1588889596723200013, 0, 0, false, 1, 10),
	(288230376151711744, 369, 1588889596723200007, 0, 0, false, 1, 10),
	(288230376151711744, 370, 1588889596723200005, 2, 0, false, 1, 30),
	(0, 370, 1588889596723200013, 0, 0, false, 1, 10),
	(288230376151711744, 370, 1588889596723200007, 2, 1, false, 0, 0);
INSERT INTO public.challenges VALUES
	(1589991882031628592, 288230376151711744, 1587416661588180994, 1588889596723200011, '{"numbers": ["2", "3", "5", "7"], "target": "31", "game": "24", "options": {}}', '{"25e6ed9ec414e3d8": "7 \u00d7 3 + 5 \u00d7 2"}', 1, '2027-01-05 15:00:05.304773+00', '2027-01-05 15:00:05.304773+00', NULL, 1589991882140680499);
INSERT INTO public.champions VALUES
	(288230376151711744, '2026-W53', 1588889596723200005, 1, 100),
	(288230376151711744, '2026-W53', 1588889596723200007, 2, 20);
INSERT INTO public.deals VALUES
	(366, '[[2, 3, 3, 12], [2, 3, 5, 10], [4, 7, 8, 12]]', '{"numbers": ["1", "2", "3", "4", "5", "6", "7", "8", "9"], "target": "103", "game": "komachi", "options": {}, "kind": "komachi"}'),
	(367, '[[1, 1, 12, 13], [3, 6, 8, 10], [2, 5, 10, 13]]', '{"numbers": ["1", "8", "9", "12"], "target": "24", "game": "24", "options": {"operators": "+ - * / square", "unary": "1"}, "kind": "square"}'),
	(368, '[[8, 8, 11, 12], [3, 4, 5, 9], [3, 4, 10, 10]]', '{"numbers": ["2", "3", "11", "11", "13"], "target": "24", "game": "24", "options": {}, "kind": "five"}'),
	(369, '[[2, 4, 6, 6], [4, 9, 10, 13], [1, 3, 9, 10]]', '{"numbers": ["25", "75", "1", "6", "7", "9"], "target": "655", "game": "countdown", "options": {}, "kind": "countdown"}'),
	(370, '[[3, 3, 12, 12], [3, 3, 8, 13], [4, 8, 8, 13]]', '{"numbers": ["1", "2", "3", "4", "5", "6", "7", "8", "9"], "target": "154", "game": "komachi", "options": {}, "kind": "komachi"}'),
	(371, '[[1, 1, 10, 12], [7, 12, 12, 13], [6, 6, 6, 10]]', '{"numbers": ["2", "7", "10", "10"], "target": "24", "game": "24", "options": {"operators": "+ - * / square", "unary": "1"}, "kind": "square"}'),
	(372, '[[3, 8, 11, 11], [3, 10, 11, 13], [6, 9, 11, 12]]', '{"numbers": ["2", "4", "7", "7", "7"], "target": "24", "game": "24", "options": {}, "kind": "five"}'),
	(373, '[[1, 1, 2, 8], [3, 3, 3, 10], [1, 4, 7, 11]]', '{"numbers": ["50", "75", "1", "2", "5", "6"], "target": "898", "game": "countdown", "options": {}, "kind": "countdown"}');
INSERT INTO public.entries VALUES
	(288230376151711744, 1589991971756179801, 1, 1588889596723200005, 1589991994711605598, 72, '8 × 5 − 9 − 7 = 24', 0),
	(288230376151711744, 1589991971756179801, 2, 1588889596723200005, 1589991994854211937, 0, '', NULL),
	(288230376151711744, 1589991971756179801, 2, 1588889596723200007, 1589992083559547238, 0, '', NULL),
	(288230376160100352, 1589992086776578427, 1, 1588889596723200005, 1589992114798723456, 0, '', NULL);
INSERT INTO public.exclusions VALUES
	(288230376151711744, 1588889596723200009);
INSERT INTO public.finds VALUES
	(288230376151711744, 1589991882031628592, 1588889596723200005, '25e6ed9ec414e3d8', '7 × 3 + 5 × 2', '2027-01-05 13:00:05.945694+00');
INSERT INTO public.players VALUES
	(0, 1588889596723200013, 4, 4, 370, 4, 0, 0, 0, 0, false, NULL, 'Asia/Tokyo'),
	(288230376151711744, 1588889596723200007, 3, 3, 369, 3, 0, 0, 0, 0, true, 'Ben', NULL),
	(288230376151711744, 1588889596723200011, 0, 0, NULL, 0, 0, 0, 0, 0, false, 'Eve', NULL),
	(288230376151711744, 1588889596723200005, 4, 4, 370, 0, 0, 4, 1, 3, false, 'Ada', NULL),
	(288230376151711744, 1588889596723200009, 3, 3, 369, 0, 3, 0, 0, 0, false, 'Cy', NULL),
	(288230376160100352, 1588889596723200005, 0, 0, NULL, 0, 0, 0, 0, 0, false, 'Ada', NULL);
INSERT INTO public.posts VALUES
	(288230376151711744, 367, 'challenge', 1587416661588180994, '2027-01-02 12:00:04.543735+00', 1588889616235102240, false),
	(288230376155906048, 367, 'challenge', 1587416661588180995, '2027-01-02 12:00:05.418177+00', 1588889619481493546, false),
	(288230376155906048, 367, 'recap', 1587416661588180995, '2027-01-03 12:00:00.076974+00', 1589251984995647562, false),
	(288230376151711744, 368, 'challenge', 1587416661588180994, '2027-01-03 12:00:00.088892+00', 1589251985389912140, false),
	(288230376151711744, 369, 'challenge', 1587416661588180994, '2027-01-04 12:00:00.176151+00', 1589614373511364704, false),
	(288230376151711744, 369, 'reminder', 1587416661588180994, '2027-01-04 22:30:00.164732+00', 1589772917971877998, false),
	(288230376151711744, 370, 'challenge', 1587416661588180994, '2027-01-05 12:00:00.259506+00', 1589976762228408436, false),
	(288230376151711744, 0, 'posed:1589991882031628592:post', 1587416661588180994, '2027-01-05 13:00:05.318486+00', 1589991882140680499, false),
	(288230376151711744, 0, 'race 1589991971756179801 asking 1', 1587416661588180994, '2027-01-05 13:00:32.074415+00', 1589991994409615709, false),
	(288230376151711744, 0, 'race 1589991971756179801 telling 1', 1587416661588180994, '2027-01-05 13:00:45.979099+00', 1589992052827881827, false),
	(288230376151711744, 0, 'race 1589991971756179801 asking 2', 1587416661588180994, '2027-01-05 13:00:52.041375+00', 1589992078169866597, false),
	(288230376160100352, 0, 'race 1589992086776578427 asking 1', 1587416661588180996, '2027-01-05 13:01:00.065711+00', 1589992111850127743, false);
INSERT INTO public.races VALUES
	(1587416661588180994, 288230376151711744, 1589991971756179801, 1588889596723200005, '24', 3, 300, 1, '2027-01-05 13:05:55.06+00', 'open', 2, '3 5 6 13 = 24', '(13 − 5) × (6 − 3)', '2027-01-05 13:05:52.06+00', 1589992078169866597, false, NULL, 1589991971810705755),
	(1587416661588180996, 288230376160100352, 1589992086776578427, 1588889596723200005, 'countdown', 1, 300, 2, '2027-01-05 13:06:03.09+00', 'open', 1, '50 100 1 2 3 7 = 891', '100 − 1 = 99, 7 + 2 = 9, 99 × 9 = 891', '2027-01-05 13:06:00.09+00', 1589992111850127743, false, NULL, 1589992086906601853);
INSERT INTO public.rounds VALUES
	(288230376151711744, 367, '2027-01-02 12:00:04.497501+00', '2027-01-03 00:00:00+00', false, 1, NULL, true),
	(288230376155906048, 367, '2027-01-02 12:00:05.409331+00', '2027-01-03 12:00:00+00', false, 0, NULL, true),
	(288230376151711744, 368, '2027-01-03 12:00:00.052602+00', '2027-01-04 00:00:00+00', false, 2, NULL, true),
	(288230376151711744, 369, '2027-01-04 12:00:00.13257+00', '2027-01-05 00:00:00+00', false, 3, '2026-W53', true),
	(288230376151711744, 370, '2027-01-05 12:00:00.220958+00', '2027-01-06 00:00:00+00', NULL, 3, NULL, true);
INSERT INTO public.scores VALUES
	(288230376151711744, '2027-01-02', 1588889596723200005, 50),
	(288230376151711744, '2027-01', 1588889596723200005, 180),
	(288230376151711744, 'all', 1588889596723200005, 180),
	(288230376151711744, '2026-W53', 1588889596723200005, 100),
	(288230376151711744, '2027-01-02', 1588889596723200009, 20),
	(288230376151711744, '2027-01', 1588889596723200009, 60),
	(288230376151711744, 'all', 1588889596723200009, 60),
	(288230376151711744, '2026-W53', 1588889596723200009, 40),
	(0, '2027-01-02', 1588889596723200013, 10),
	(0, '2027-01', 1588889596723200013, 40),
	(0, 'all', 1588889596723200013, 40),
	(0, '2026-W53', 1588889596723200013, 20),
	(288230376151711744, '2027-01-02', 1588889596723200007, 10),
	(288230376151711744, '2027-01', 1588889596723200007, 30),
	(288230376151711744, 'all', 1588889596723200007, 30),
	(288230376151711744, '2026-W53', 1588889596723200007, 20),
	(288230376151711744, '2027-01-03', 1588889596723200005, 50),
	(288230376151711744, '2027-01-03', 1588889596723200009, 20),
	(0, '2027-01-03', 1588889596723200013, 10),
	(288230376151711744, '2027-01-03', 1588889596723200007, 10),
	(288230376151711744, '2027-01-04', 1588889596723200005, 50),
	(288230376151711744, '2027-W01', 1588889596723200005, 80),
	(288230376151711744, '2027-01-04', 1588889596723200009, 20),
	(288230376151711744, '2027-W01', 1588889596723200009, 20),
	(0, '2027-01-04', 1588889596723200013, 10),
	(0, '2027-W01', 1588889596723200013, 20),
	(288230376151711744, '2027-01-04', 1588889596723200007, 10),
	(288230376151711744, '2027-W01', 1588889596723200007, 10),
	(288230376151711744, '2027-01-05', 1588889596723200005, 30),
	(0, '2027-01-05', 1588889596723200013, 10);
INSERT INTO public.servers VALUES
	(288230376151711744, 1587416661588180994, NULL, 0, 'UTC', 127, false, NULL, '2027-01-05 22:00:00+00', NULL, NULL, NULL, true, '2027-01-02 12:00:04.497501+00'),
	(288230376155906048, 1587416661588180995, NULL, 1260, 'Asia/Tokyo', 96, true, NULL, NULL, NULL, NULL, 'ja', true, '2027-01-02 12:00:05.409331+00'),
	(288230376160100352, NULL, NULL, 0, 'UTC', 127, false, NULL, NULL, NULL, NULL, NULL, true, NULL);
INSERT INTO public.shares VALUES
	(288230376151711744, 370, 1588889596723200005, 1);
INSERT INTO public.uptime VALUES
	(1, 0, '2027-01-02 12:00:04.442189+00', '2027-01-02 12:00:05.645681+00'),
	(1, 0, '2027-01-03 12:00:00.181812+00', '2027-01-03 12:00:00.784334+00'),
	(1, 0, '2027-01-04 12:00:00.079071+00', '2027-01-04 12:00:00.882605+00'),
	(1, 0, '2027-01-04 22:30:00.101305+00', '2027-01-04 22:30:00.697114+00'),
	(1, 0, '2027-01-05 12:00:00.063806+00', '2027-01-05 12:00:04.46137+00'),
	(1, 0, '2027-01-05 13:00:04.662133+00', '2027-01-05 13:01:02.100157+00');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (guild_id, day, user_id, level, fingerprint);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (guild_id, day, user_id, level);
ALTER TABLE ONLY public.challenges
    ADD CONSTRAINT challenges_pkey PRIMARY KEY (challenge_id);
ALTER TABLE ONLY public.champions
    ADD CONSTRAINT champions_pkey PRIMARY KEY (guild_id, week, user_id);
ALTER TABLE ONLY public.deals
    ADD CONSTRAINT deals_pkey PRIMARY KEY (day);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (guild_id, race_id, number, user_id);
ALTER TABLE ONLY public.exclusions
    ADD CONSTRAINT exclusions_pkey PRIMARY KEY (guild_id, user_id);
ALTER TABLE ONLY public.finds
    ADD CONSTRAINT finds_pkey PRIMARY KEY (guild_id, challenge_id, user_id, fingerprint);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (guild_id, user_id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (guild_id, day, kind);
ALTER TABLE ONLY public.races
    ADD CONSTRAINT races_pkey PRIMARY KEY (channel_id);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (guild_id, day);
ALTER TABLE ONLY public.scores
    ADD CONSTRAINT scores_pkey PRIMARY KEY (guild_id, period, user_id);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (guild_id);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_pkey PRIMARY KEY (guild_id, day, user_id);
ALTER TABLE ONLY public.uptime
    ADD CONSTRAINT uptime_pkey PRIMARY KEY (shard_count, shard_id, since);
CREATE INDEX ix_answers_user_id ON public.answers USING btree (user_id);
CREATE INDEX ix_attempts_user_id ON public.attempts USING btree (user_id);
CREATE INDEX ix_challenges_due_at ON public.challenges USING btree (due_at);
CREATE INDEX ix_challenges_guild_id ON public.challenges USING btree (guild_id);
CREATE INDEX ix_champions_user_id ON public.champions USING btree (user_id);
CREATE INDEX ix_entries_user_id ON public.entries USING btree (user_id);
CREATE INDEX ix_exclusions_user_id ON public.exclusions USING btree (user_id);
CREATE INDEX ix_finds_user_id ON public.finds USING btree (user_id);
CREATE INDEX ix_players_remind ON public.players USING btree (guild_id, remind);
CREATE INDEX ix_players_user_id ON public.players USING btree (user_id);
CREATE INDEX ix_posts_stale ON public.posts USING btree (stale);
CREATE INDEX ix_rounds_opens_at ON public.rounds USING btree (opens_at);
CREATE INDEX ix_scores_board ON public.scores USING btree (guild_id, period, points, user_id);
CREATE INDEX ix_scores_user_id ON public.scores USING btree (user_id);
CREATE INDEX ix_servers_due_at ON public.servers USING btree (due_at);
CREATE INDEX ix_servers_left_at ON public.servers USING btree (left_at);
CREATE INDEX ix_shares_user_id ON public.shares USING btree (user_id);
CREATE INDEX ix_uptime_until ON public.uptime USING btree (until);
