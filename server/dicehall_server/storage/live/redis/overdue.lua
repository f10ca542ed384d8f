#!lua flags=allow-oom
-- Takes overdue matches from the due indexes in KEYS. ARGV: before, postpone to, most for each index.
local taken = {}
for _, index in ipairs(KEYS) do
  for _, match in ipairs(redis.call('ZRANGEBYSCORE', index, '-inf', '(' .. ARGV[1], 'LIMIT', 0, ARGV[3])) do
    redis.call('ZADD', index, ARGV[2], match)
    taken[#taken + 1] = match
  end
end
return taken
