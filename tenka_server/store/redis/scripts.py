"""The Lua scripts.

Redis rolls nothing back, and checks its memory limit only at a script's first write. So each script does its reading
first, and if it adds anything, begins with a write that a full Redis refuses. A script that must work on a full Redis
begins instead with a write that needs no memory, even one that changes nothing, after which Redis allows any other.

They are sent whole, with EVAL. Redis compiles each only once, and a node that has restarted or taken over needs nothing
loaded first. In a Cluster, the store replaces PUBLISH with SPUBLISH.
"""

from tenka_server.store.interface import FEW_BYTES, FEW_ENTRIES, PAGE_BYTES

# For each append of a group, the keys are its log, its due set and, unless it is a room, its bucket's kinds. The
# arguments are its channel and its message: [sender, "appended", name, seen, due, head, entries...]. A log is a list
# that starts with its head. Each result is 1 for stored, 0 for another head, or -1 for a key that is not a list.
_APPEND_EACH = """
local results, key = {}, 1
for i = 1, #ARGV, 2 do
    local m, log, result = cjson.decode(ARGV[i + 1]), KEYS[key], 1
    local head, kind = redis.pcall('LINDEX', log, 0), string.match(m[3], '^([^:]*):')
    if type(head) == 'table' then
        if not string.find(head.err, 'WRONGTYPE') then return head end
        result = -1
    elseif (head or '0:') ~= m[4] then
        result = 0
    elseif #m > 6 then
        redis.call('ZADD', KEYS[key + 1], m[5], m[3])
        for first = head and 7 or 6, #m, 1000 do
            redis.call('RPUSH', log, unpack(m, first, math.min(first + 999, #m)))
        end
        if head then redis.call('LSET', log, 0, m[6]) elseif kind then redis.call('SADD', KEYS[key + 2], kind) end
        redis.call('PUBLISH', ARGV[i], ARGV[i + 1])
    elseif head then
        redis.call('ZADD', KEYS[key + 1], m[5], m[3])
    end
    results[#results + 1] = result
    key = key + (kind and 3 or 2)
end
"""

APPEND = f"{_APPEND_EACH}return results"

# Put before an append, it lets a full Redis take that.
UPKEEP = "redis.call('ZREM', KEYS[2], '')"

# The last two keys are `Keys.of_index`. The sorted set has "TERM NAME" for each term of a log, and " NAME" for every
# log. The hash has "HEAD TERM TERM…" by name. With no `value`, the log leaves both.
_SET_TERMS = """
local function set_terms(name, value)
    local by_term, by_log = KEYS[#KEYS - 1], KEYS[#KEYS]
    local old = string.match(redis.call('HGET', by_log, name) or '', ' .*')
    local new = value and string.match(value, ' .*')
    if value then redis.call('HSET', by_log, name, value) else redis.call('HDEL', by_log, name) end
    if value then redis.call('ZADD', by_term, 0, ' ' .. name) else redis.call('ZREM', by_term, ' ' .. name) end
    if old == new then return end
    for term in string.gmatch(old or '', '%S+') do redis.call('ZREM', by_term, term .. ' ' .. name) end
    for term in string.gmatch(new or '', '%S+') do redis.call('ZADD', by_term, 0, term .. ' ' .. name) end
end
"""

# One append. Its keys are followed by `Keys.of_index`, and its arguments by its name and "HEAD TERM TERM…".
APPEND_INDEXED = f"""{_SET_TERMS}
local value, name = table.remove(ARGV), table.remove(ARGV)
{_APPEND_EACH}
if results[1] == 1 then set_terms(name, value) end
return results
"""

# Keys: log, `Keys.of_index`. Arguments: name, "HEAD TERM TERM…".
SET_TERMS = f"""{_SET_TERMS}
if redis.pcall('LINDEX', KEYS[1], 0) ~= string.match(ARGV[2], '%S+') then return 0 end
set_terms(ARGV[1], ARGV[2])
return 1
"""

# Keys: some sorted sets of terms. Arguments: from, to, most. Returns each one's members.
FIND = """
local found = {}
for i, key in ipairs(KEYS) do found[i] = redis.call('ZRANGEBYLEX', key, ARGV[1], ARGV[2], 'LIMIT', 0, ARGV[3]) end
return found
"""

# Keys: `Keys.of_index`, then some logs. Arguments: their names. Returns those whose terms were set at another head or
# never, and adds them to the list of every log, which a full Redis needs too.
CHECK_INDEX = """
local found = {}
for i, name in ipairs(ARGV) do
    local value = redis.call('HGET', KEYS[2], name)
    if not value or redis.pcall('LINDEX', KEYS[i + 2], 0) ~= string.match(value, '%S+') then
        found[#found + 1] = name
    end
end
if #found > 0 then redis.call('ZREM', KEYS[1], '') end
for _, name in ipairs(found) do redis.call('ZADD', KEYS[1], 0, ' ' .. name) end
return found
"""

# Keys: log. Arguments: the index of the first entry wanted. Returns the head, and a page of the entries.
READ = f"""
local head = redis.pcall('LINDEX', KEYS[1], 0)
if type(head) == 'table' then
    return string.find(head.err, 'WRONGTYPE') and {{'', {{}}}} or head
end
local entries, size = {{}}, 0
repeat
    local some = redis.call('LRANGE', KEYS[1], ARGV[1] + #entries, ARGV[1] + #entries + 199)
    for _, entry in ipairs(some) do
        entries[#entries + 1], size = entry, size + #entry + 64
        if size > {PAGE_BYTES} then break end
    end
until #some < 200 or size > {PAGE_BYTES}
return {{head, entries}}
"""

# Keys: log, checkpoint, which is "LENGTH TEXT". Arguments: the longest checkpoint wanted. Returns its length, its text
# or nil for a long one, and then the head and the entries after it, unless they are many or the log is damaged.
READ_LATEST = f"""
local size, start, text = redis.pcall('STRLEN', KEYS[2]), 0, ''
if type(size) == 'number' and size > 0 then
    if size > tonumber(ARGV[1]) + 16 then return {{0, false}} end
    local held = redis.call('GET', KEYS[2])
    local digits = string.match(string.sub(held, 1, 10), '^(%d+) ')
    if digits then start, text = tonumber(digits), string.sub(held, #digits + 2) end
end
local head, entries = redis.pcall('LINDEX', KEYS[1], 0), {{}}
if not head then return {{0, '', '0:', entries}} end
local length = type(head) == 'string' and tonumber(string.match(head, '^(%d+):%x*$') or '')
if not length or length - start > {FEW_ENTRIES} then return {{start, text}} end
size = 0
for first = start + 1, length, 20 do
    for _, entry in ipairs(redis.call('LRANGE', KEYS[1], first, first + 19)) do
        entries[#entries + 1], size = entry, size + #entry
    end
    if size > {FEW_BYTES} then return {{start, text}} end
end
return {{start, text, head, entries}}
"""

# Keys: log, checkpoint. Arguments: length, text, seconds.
PUT_CHECKPOINT = """
if redis.call('LLEN', KEYS[1]) > tonumber(ARGV[1]) then
    redis.call('SET', KEYS[2], ARGV[1] .. ' ' .. ARGV[2], 'EX', ARGV[3])
end
"""

# Keys: lasting, expiring, scopes, log, due, checkpoint, `Keys.of_index`.
# Arguments: name, scope, seen or '', channel, message.
DELETE = f"""{_SET_TERMS}
local head = redis.pcall('LINDEX', KEYS[4], 0)
if head and ARGV[3] ~= '' and head ~= ARGV[3] then return 0 end
redis.call('UNLINK', KEYS[1], KEYS[2], KEYS[4], KEYS[6])
redis.call('SREM', KEYS[3], ARGV[2])
redis.call('ZREM', KEYS[5], ARGV[1])
set_terms(ARGV[1])
if not head then return 0 end
redis.call('PUBLISH', ARGV[4], ARGV[5])
return 1
"""

# Keys: some due sets. Arguments: now, most. Returns each one's overdue logs and times.
PEEK = """
local found = {}
for i, key in ipairs(KEYS) do
    found[i] = redis.call('ZRANGEBYSCORE', key, '-inf', ARGV[1], 'WITHSCORES', 'LIMIT', 0, ARGV[2])
end
return found
"""

# Keys: due. Arguments: now, until, most.
CLAIM = """
local logs = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
redis.call('ZREM', KEYS[1], '')
for _, log in ipairs(logs) do redis.call('ZADD', KEYS[1], ARGV[2], log) end
return logs
"""

# Keys: due. Arguments: time, name.
POSTPONE = """
if redis.call('ZREM', KEYS[1], ARGV[2]) == 1 then redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2]) end
"""

# The scripts on records take `Keys.of_scope`, then scope, name and value. An expiring value is held as "end:value".
_RECORDS = """
local time
local function now()
    time = time or redis.call('TIME')
    return time[1] * 1000 + math.floor(time[2] / 1000)
end
local function live(held)
    local colon = string.find(held, ':', 1, true)
    return tonumber(string.sub(held, 1, colon - 1)) > now() and string.sub(held, colon + 1)
end
local function orphan() return KEYS[4] and redis.call('EXISTS', KEYS[4]) == 0 end
local function erase_lasting()
    if redis.call('HDEL', KEYS[1], ARGV[2]) == 0 then return false end
    if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('SREM', KEYS[3], ARGV[1]) end
    return true
end
"""

FETCH = f"""{_RECORDS}
local found, held = redis.call('HGETALL', KEYS[1]), redis.call('HGETALL', KEYS[2])
for i = 1, #held, 2 do
    local value = live(held[i + 1])
    if value then
        found[#found + 1] = held[i]
        found[#found + 1] = value
    end
end
return found
"""

# The fourth argument is HSET or HSETNX.
PUT_LASTING = f"""{_RECORDS}
if orphan() then return ARGV[3] end
if ARGV[4] == 'HSETNX' then redis.call('HDEL', KEYS[2], ARGV[2]) end
if redis.call(ARGV[4], KEYS[1], ARGV[2], ARGV[3]) == 1 then
    redis.call('SADD', KEYS[3], ARGV[1])
    redis.call('HDEL', KEYS[2], ARGV[2])
elseif ARGV[4] == 'HSETNX' then
    return redis.call('HGET', KEYS[1], ARGV[2])
end
return ARGV[3]
"""

# The fourth argument is milliseconds. The key goes with its last value, and each put drops a sample of expired ones.
PUT_EXPIRING = f"""{_RECORDS}
if orphan() then return end
erase_lasting()
redis.call('HSET', KEYS[2], ARGV[2], string.format('%.0f:', now() + ARGV[4]) .. ARGV[3])
if redis.call('PTTL', KEYS[2]) < tonumber(ARGV[4]) then redis.call('PEXPIRE', KEYS[2], ARGV[4]) end
local sample = redis.call('HRANDFIELD', KEYS[2], 8, 'WITHVALUES')
for i = 1, #sample, 2 do
    if not live(sample[i + 1]) then redis.call('HDEL', KEYS[2], sample[i]) end
end
"""

ERASE = f"""{_RECORDS}
local held = redis.call('HGET', KEYS[2], ARGV[2])
if held then redis.call('HDEL', KEYS[2], ARGV[2]) end
return (erase_lasting() or (held and live(held))) and 1 or 0
"""

# Keys: counter. Arguments: milliseconds, amount.
COUNT = """
redis.call('GETEX', KEYS[1])
local total = redis.call('INCRBY', KEYS[1], ARGV[2])
local left = redis.call('PTTL', KEYS[1])
if left < 0 then
    redis.call('PEXPIRE', KEYS[1], ARGV[1])
    left = tonumber(ARGV[1])
end
return {total, left}
"""
