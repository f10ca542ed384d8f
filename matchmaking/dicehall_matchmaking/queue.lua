#!lua flags=allow-oom
-- One queue. KEYS: its tickets by age, and by the time they lapse. ARGV: action, lease in ms, then its values.
local line, leases = KEYS[1], KEYS[2]
local action, lease = ARGV[1], tonumber(ARGV[2])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function drop(ticket)
  redis.call('ZREM', line, ticket)
  redis.call('ZREM', leases, ticket)
end

local function extend_keys()
  redis.call('PEXPIRE', line, lease)
  redis.call('PEXPIRE', leases, lease)
end

for _, ticket in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', now)) do
  drop(ticket)
end

if action == 'put' then
  redis.call('ZADD', line, ARGV[3], ARGV[4])
  redis.call('ZADD', leases, now + lease, ARGV[4])
  extend_keys()
elseif action == 'remove' then
  drop(ARGV[3])
elseif action == 'take' then
  local oldest = redis.call('ZRANGEBYSCORE', line, '-inf', ARGV[5], 'LIMIT', 0, ARGV[4])
  if #oldest < tonumber(ARGV[3]) then
    return {}
  end
  for _, ticket in ipairs(oldest) do
    drop(ticket)
  end
  return oldest
elseif action == 'ends' then
  local most = tonumber(ARGV[3])
  return { redis.call('ZRANGE', line, 0, most - 1), redis.call('ZRANGE', line, -most, -1) }
elseif action == 'take_these' then
  for index = 3, #ARGV do
    if not redis.call('ZSCORE', line, ARGV[index]) then
      return 0
    end
  end
  for index = 3, #ARGV do
    drop(ARGV[index])
  end
  return 1
elseif action == 'renew' then
  local missing = {}
  for index = 3, #ARGV do
    if redis.call('ZSCORE', line, ARGV[index]) then
      redis.call('ZADD', leases, now + lease, ARGV[index])
    else
      missing[#missing + 1] = ARGV[index]
    end
  end
  extend_keys()
  return missing
end
return redis.call('ZCARD', line)
