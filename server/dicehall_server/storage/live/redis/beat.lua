#!lua flags=allow-oom
-- Marks process ARGV[1] as heard from ARGV[2] ms ago, and gives each recent process with its silence in ms.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZADD', KEYS[1], now - ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - 600000)
redis.call('PEXPIRE', KEYS[1], 600000)
local processes = redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES')
for index = 2, #processes, 2 do
  processes[index] = now - processes[index]
end
return processes
