#!lua
-- Appends to any number of logs. The first line makes a full Redis refuse the script before it writes.
-- KEYS: for each append its log and due index, and its live index if the listing changes.
-- ARGV: the sending process, then eight values for each append.
local results, key = {}, 1
for first = 2, #ARGV, 8 do
  local match, after, record, due, final, listing, channel, own = unpack(ARGV, first, first + 7)
  local log, due_index, live_index = KEYS[key], KEYS[key + 1], KEYS[key + 2]
  key = key + (listing == '' and 2 or 3)

  if string.sub(redis.call('LINDEX', log, '-1') or '', 1, 12) ~= after then
    results[#results + 1] = 0
  else
    if record ~= '' then
      redis.call('RPUSH', log, record)
      -- `own` is 1 when the sender listens too: it need not hear itself.
      if redis.call('PUBSUB', 'SHARDNUMSUB', channel)[2] > tonumber(own) then
        redis.call('SPUBLISH', channel, ARGV[1] .. 'A' .. after .. record)
      end
    end
    if final == '1' then
      redis.call('ZREM', due_index, match)
      redis.call('PEXPIREAT', log, due)
    elseif redis.call('ZADD', due_index, due, match) == 1 then
      redis.call('PERSIST', log)
    end
    if string.sub(listing, 1, 1) == '+' then
      redis.call('ZADD', live_index, '0', string.sub(listing, 2))
    elseif listing ~= '' then
      redis.call('ZREM', live_index, string.sub(listing, 2))
    end
    results[#results + 1] = 1
  end
end
return results
