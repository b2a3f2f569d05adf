"""The rating: plain /play deals each player a hand at their level."""
