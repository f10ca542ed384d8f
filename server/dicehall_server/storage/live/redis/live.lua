#!lua flags=no-writes
-- The first ARGV[2] keys above ARGV[1], over all the live indexes in KEYS.
local most, found, ceiling = tonumber(ARGV[2]), {}, '+'
for _, index in ipairs(KEYS) do
  local keys = redis.call('ZRANGEBYLEX', index, '(' .. ARGV[1], ceiling, 'LIMIT', 0, most)
  for _, key in ipairs(keys) do
    found[#found + 1] = key
  end
  if #keys > 0 and #found >= most then
    table.sort(found)
    found = { unpack(found, 1, most) }
    ceiling = '(' .. found[most]
  end
end
return found
