"""A game in which one seat is a person's, and the others are the bots'."""
