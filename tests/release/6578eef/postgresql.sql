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
CREATE TABLE public.deals (
    day integer NOT NULL,
    hands text NOT NULL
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
CREATE TABLE public.players (
    guild_id bigint NOT NULL,
    user_id bigint NOT NULL,
    streak integer NOT NULL,
    best_streak integer NOT NULL,
    last_day integer,
    easy integer NOT NULL,
    medium integer NOT NULL,
    hard integer NOT NULL,
    race_wins integer NOT NULL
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
    stopped boolean NOT NULL
);
CREATE TABLE public.rounds (
    guild_id bigint NOT NULL,
    day integer NOT NULL,
    opens_at timestamp with time zone NOT NULL,
    closes_at timestamp with time zone NOT NULL,
    binding boolean,
    streak integer NOT NULL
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
    language text
);
CREATE TABLE public.uptime (
    shard_count integer NOT NULL,
    shard_id integer NOT NULL,
    since timestamp with time zone NOT NULL,
    until timestamp with time zone NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.answers VALUES (288230376151711744, 355, 1584544928845791248, 2, 'c2038d96dbf79e20', '12 × 11 − 12 × 9', '2026-12-21 12:15:52.645234+00');
INSERT INTO public.answers VALUES (288230376151711744, 355, 1584544928845791250, 0, '9d1db1d12a6f4773', '(1 + 1 + 1) × 8', '2026-12-21 12:15:52.675238+00');
INSERT INTO public.answers VALUES (288230376151711744, 355, 1584544928845791252, 1, '75a766980705f297', '8 × 5 − 10 − 6', '2026-12-21 12:15:52.69138+00');
INSERT INTO public.answers VALUES (288230376151711744, 356, 1584544928845791248, 2, 'd833cbf670aac7e0', '(8 + 5) × 2 − 2', '2026-12-22 12:15:53.000456+00');
INSERT INTO public.answers VALUES (288230376151711744, 357, 1584544928845791248, 2, '040da9a481ad1ff0', '(10 − 7) × 6 + 6', '2026-12-23 12:15:53.187575+00');
INSERT INTO public.answers VALUES (288230376151711744, 357, 1584544928845791250, 0, 'a1dee82a9261b5a6', '(3 − 12 ÷ 12) × 12', '2026-12-23 12:15:53.205173+00');
INSERT INTO public.answers VALUES (288230376151711744, 357, 1584544928845791252, 1, 'a83c0289125d95d5', '(13 + 1) × 12 ÷ 7', '2026-12-23 12:15:53.215703+00');
INSERT INTO public.answers VALUES (288230376151711744, 358, 1584544928845791248, 2, '1f0ea771e562b8c6', '(13 − 5) × (6 − 3)', '2026-12-24 12:15:53.37291+00');
INSERT INTO public.answers VALUES (288230376151711744, 358, 1584544928845791250, 0, 'f085419a5eba227e', '13 + 13 + 1 − 3', '2026-12-24 12:15:53.385871+00');
INSERT INTO public.answers VALUES (288230376151711744, 358, 1584544928845791252, 1, '9a144f06bd3421c8', '12 × 7 − 10 × 6', '2026-12-24 12:15:53.400815+00');
INSERT INTO public.attempts VALUES (288230376151711744, 355, 1584544928845791248, 2, 0, false, 1, 30);
INSERT INTO public.attempts VALUES (288230376151711744, 355, 1584544928845791250, 0, 0, false, 1, 10);
INSERT INTO public.attempts VALUES (288230376151711744, 355, 1584544928845791252, 1, 0, false, 1, 20);
INSERT INTO public.attempts VALUES (288230376151711744, 356, 1584544928845791248, 2, 0, false, 1, 30);
INSERT INTO public.attempts VALUES (288230376151711744, 357, 1584544928845791248, 2, 0, false, 1, 30);
INSERT INTO public.attempts VALUES (288230376151711744, 357, 1584544928845791250, 0, 0, false, 1, 10);
INSERT INTO public.attempts VALUES (288230376151711744, 357, 1584544928845791252, 1, 0, false, 1, 20);
INSERT INTO public.attempts VALUES (288230376151711744, 357, 1584544928845791250, 2, 0, true, 0, 0);
INSERT INTO public.attempts VALUES (288230376151711744, 358, 1584544928845791248, 2, 0, false, 1, 30);
INSERT INTO public.attempts VALUES (288230376151711744, 358, 1584544928845791250, 0, 0, false, 1, 10);
INSERT INTO public.attempts VALUES (288230376151711744, 358, 1584544928845791252, 1, 0, false, 1, 20);
INSERT INTO public.attempts VALUES (288230376151711744, 358, 1584544928845791250, 2, 1, false, 0, 0);
INSERT INTO public.deals VALUES (355, '[[1, 1, 1, 8], [5, 6, 8, 10], [9, 11, 12, 12]]');
INSERT INTO public.deals VALUES (356, '[[2, 4, 4, 4], [3, 7, 9, 11], [2, 2, 5, 8]]');
INSERT INTO public.deals VALUES (357, '[[3, 12, 12, 12], [1, 7, 12, 13], [6, 6, 7, 10]]');
INSERT INTO public.deals VALUES (358, '[[1, 3, 13, 13], [6, 7, 10, 12], [3, 5, 6, 13]]');
INSERT INTO public.entries VALUES (288230376151711744, 1585632159572426908, 1, 1584544928845791250, 1585632184893440163, 7, '(5 − 2 ÷ 10) × 5 = 24', 0);
INSERT INTO public.entries VALUES (288230376151711744, 1585632159572426908, 2, 1584544928845791248, 1585632226840674474, 10, '', NULL);
INSERT INTO public.exclusions VALUES (288230376151711744, 1584544928845791252);
INSERT INTO public.players VALUES (288230376151711744, 1584544928845791248, 4, 4, 358, 0, 0, 4, 1);
INSERT INTO public.players VALUES (288230376151711744, 1584544928845791250, 3, 3, 358, 3, 0, 0, 0);
INSERT INTO public.players VALUES (288230376151711744, 1584544928845791252, 3, 3, 358, 0, 3, 0, 0);
INSERT INTO public.posts VALUES (288230376155906048, 355, 'challenge', 1584544918833987587, '2026-12-21 12:15:52.40068+00', 1584544937658023967, false);
INSERT INTO public.posts VALUES (288230376151711744, 355, 'challenge', 1584544918833987586, '2026-12-21 12:15:52.603012+00', 1584544937871933478, false);
INSERT INTO public.posts VALUES (288230376155906048, 355, 'recap', 1584544918833987587, '2026-12-22 12:15:52.709658+00', 1584907326190518321, false);
INSERT INTO public.posts VALUES (288230376151711744, 356, 'challenge', 1584544918833987586, '2026-12-22 12:15:52.889531+00', 1584907327327174707, false);
INSERT INTO public.posts VALUES (288230376151711744, 357, 'challenge', 1584544918833987586, '2026-12-23 12:15:53.085297+00', 1585269715914195000, false);
INSERT INTO public.posts VALUES (288230376151711744, 358, 'challenge', 1584544918833987586, '2026-12-24 12:15:53.282178+00', 1585632104601878600, false);
INSERT INTO public.races VALUES (1584544918833987586, 288230376151711744, 1585632159572426908, 1584544928845791248, '24', 3, 300, 1, '2026-12-24 12:21:25.458134+00', 'open', 2, '2 4 7 8 = 24', '8 × 7 ÷ 2 − 4', '2026-12-24 12:21:22.458134+00', 1585632226798731431, false);
INSERT INTO public.rounds VALUES (288230376155906048, 355, '2026-12-21 12:15:50.525497+00', '2026-12-22 12:00:00+00', false, 0);
INSERT INTO public.rounds VALUES (288230376151711744, 355, '2026-12-21 12:15:52.590489+00', '2026-12-22 00:00:00+00', false, 1);
INSERT INTO public.rounds VALUES (288230376151711744, 356, '2026-12-22 12:15:52.868268+00', '2026-12-23 00:00:00+00', false, 2);
INSERT INTO public.rounds VALUES (288230376151711744, 357, '2026-12-23 12:15:53.068096+00', '2026-12-24 00:00:00+00', false, 3);
INSERT INTO public.rounds VALUES (288230376151711744, 358, '2026-12-24 12:15:53.266253+00', '2026-12-25 00:00:00+00', NULL, 3);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-21', 1584544928845791248, 30);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12', 1584544928845791248, 120);
INSERT INTO public.scores VALUES (288230376151711744, 'all', 1584544928845791248, 120);
INSERT INTO public.scores VALUES (288230376151711744, '2026-W52', 1584544928845791248, 120);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-21', 1584544928845791250, 10);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12', 1584544928845791250, 30);
INSERT INTO public.scores VALUES (288230376151711744, 'all', 1584544928845791250, 30);
INSERT INTO public.scores VALUES (288230376151711744, '2026-W52', 1584544928845791250, 30);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-21', 1584544928845791252, 20);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12', 1584544928845791252, 60);
INSERT INTO public.scores VALUES (288230376151711744, 'all', 1584544928845791252, 60);
INSERT INTO public.scores VALUES (288230376151711744, '2026-W52', 1584544928845791252, 60);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-22', 1584544928845791248, 30);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-23', 1584544928845791248, 30);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-23', 1584544928845791250, 10);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-23', 1584544928845791252, 20);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-24', 1584544928845791248, 30);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-24', 1584544928845791250, 10);
INSERT INTO public.scores VALUES (288230376151711744, '2026-12-24', 1584544928845791252, 20);
INSERT INTO public.servers VALUES (288230376155906048, 1584544918833987587, NULL, 1260, 'Asia/Tokyo', 31, true, NULL, NULL, NULL, NULL, 'ja');
INSERT INTO public.servers VALUES (288230376151711744, 1584544918833987586, NULL, 0, 'UTC', 127, false, NULL, '2026-12-25 00:00:00+00', NULL, NULL, NULL);
INSERT INTO public.uptime VALUES (1, 0, '2026-12-21 12:15:50.445879+00', '2026-12-21 12:15:52.646389+00');
INSERT INTO public.uptime VALUES (1, 0, '2026-12-22 12:15:52.846604+00', '2026-12-22 12:15:52.846604+00');
INSERT INTO public.uptime VALUES (1, 0, '2026-12-23 12:15:53.04621+00', '2026-12-23 12:15:53.04621+00');
INSERT INTO public.uptime VALUES (1, 0, '2026-12-24 12:15:53.246216+00', '2026-12-24 12:16:23.446267+00');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (guild_id, day, user_id, level, fingerprint);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (guild_id, day, user_id, level);
ALTER TABLE ONLY public.deals
    ADD CONSTRAINT deals_pkey PRIMARY KEY (day);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (guild_id, race_id, number, user_id);
ALTER TABLE ONLY public.exclusions
    ADD CONSTRAINT exclusions_pkey PRIMARY KEY (guild_id, user_id);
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
ALTER TABLE ONLY public.uptime
    ADD CONSTRAINT uptime_pkey PRIMARY KEY (shard_count, shard_id, since);
CREATE INDEX ix_answers_user_id ON public.answers USING btree (user_id);
CREATE INDEX ix_attempts_user_id ON public.attempts USING btree (user_id);
CREATE INDEX ix_entries_user_id ON public.entries USING btree (user_id);
CREATE INDEX ix_exclusions_user_id ON public.exclusions USING btree (user_id);
CREATE INDEX ix_players_user_id ON public.players USING btree (user_id);
CREATE INDEX ix_posts_stale ON public.posts USING btree (stale);
CREATE INDEX ix_rounds_opens_at ON public.rounds USING btree (opens_at);
CREATE INDEX ix_scores_board ON public.scores USING btree (guild_id, period, points, user_id);
CREATE INDEX ix_scores_user_id ON public.scores USING btree (user_id);
CREATE INDEX ix_servers_due_at ON public.servers USING btree (due_at);
CREATE INDEX ix_servers_left_at ON public.servers USING btree (left_at);
CREATE INDEX ix_uptime_until ON public.uptime USING btree (until);
