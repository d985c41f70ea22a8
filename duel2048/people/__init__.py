"""What is between players: follows, blocks, presence, reactions and head-to-head records."""
