#!lua
-- Does nothing. The first line makes Redis refuse it when full, read-only or unable to write to its disk,
-- which PING would not show.
return 1
