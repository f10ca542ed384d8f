#!lua
-- Replaces records that are still as they were read. KEYS: the log. ARGV: position, old and new, for each.
for first = 1, #ARGV, 3 do
  if redis.call('LINDEX', KEYS[1], ARGV[first]) == ARGV[first + 1] then
    redis.call('LSET', KEYS[1], ARGV[first], ARGV[first + 2])
  end
end
return 0
