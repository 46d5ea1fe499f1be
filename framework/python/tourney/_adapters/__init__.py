"""Players that were written for other libraries and contests, as tourney strategies."""
