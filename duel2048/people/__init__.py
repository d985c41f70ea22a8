"""Who follows whom, who has blocked whom, and who may challenge a player."""
