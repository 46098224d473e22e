"""What an author could use instead. None of it shares code with Lootsmith."""
