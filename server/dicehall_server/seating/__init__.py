"""Getting players to a table: claims on seats, queues, private rooms and rematches."""
