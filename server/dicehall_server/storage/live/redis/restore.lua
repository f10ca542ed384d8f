#!lua
-- Writes a whole log, unless it exists. KEYS: the log and its due index. ARGV: the match, its due time, the records.
if redis.call('EXISTS', KEYS[1]) == 0 then
  for index = 3, #ARGV do
    redis.call('RPUSH', KEYS[1], ARGV[index])
  end
  redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1])
end
return 0
