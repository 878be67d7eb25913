-- Readers for the values of settings. Each gives the clean value, or nil and the rest of a sentence
-- that starts with the key: "must be ...".

local ctokens = require("c.tokens")
local spelling = require("spelling")
local units = require("spec.units")

local values = {}

---@alias Reader fun(value: any): any, string?

values.MAX_WORKERS = 32767
values.MAX_CAPACITY = 1024 * 1024 * 1024
values.MAX_STACK = 1024 * 1024 * 1024 * 1024
local MAX_TRACE = 2 ^ 24
values.MAX_TEXT = 255

---@param wanted string
---@param value any
---@return nil
---@return string
local function refuse(wanted, value)
    return nil, ("must be %s, not %s"):format(wanted, spelling.show(value))
end

---@param text string
---@return string
local function trim(text)
    return text:match("^.*%S", text:find("%S") or #text + 1) or ""
end

---@param value any 4, 4.0 or "4"
---@param least integer
---@param most number
---@return integer?
local function whole_number(value, least, most)
    -- In "1.000" the point may be a thousands separator.
    if type(value) == "string" and not value:find("%.%d%d%d") then
        value = tonumber(value)
    end
    local number = type(value) == "number" and math.tointeger(value)
    return number and number >= least and number <= most and number or nil
end

---@param words string[]
---@param aliases? table<string, string> other spellings, and what each gives
---@return Reader
function values.word(words, aliases)
    local meanings = {}
    for _, word in ipairs(words) do
        meanings[spelling.fold(word)] = word
    end
    for alias, word in pairs(aliases or {}) do
        meanings[spelling.fold(alias)] = word
    end
    return function(value)
        if type(value) ~= "string" then
            return refuse(spelling.choices(words), value)
        end
        local meaning = meanings[spelling.fold(value):gsub("^threadpoolexecutor%.", "")]
        if meaning then
            return meaning
        end
        local _, complaint = refuse(spelling.choices(words), value)
        local meant = spelling.nearest(value, words)
        return nil, complaint .. (meant and '; did you mean "' .. meant .. '"?' or "")
    end
end

---@type Reader
function values.boolean(value)
    local word = type(value) == "string" and spelling.fold(value) or tostring(value)
    if word == "true" or word == "false" then
        return word == "true"
    end
    return refuse("true or false", value)
end

---@param value any
---@param least integer
---@return Size?
local function size(value, least)
    local text = type(value) == "string" and trim(value):lower() or ""
    local factor = text == "cpus" and "1"
        or text:match("^([%d.]+)%s*%*%s*cpus$")
        or text:match("^cpus%s*%*%s*([%d.]+)$")
    local count = whole_number(factor or value, factor and 1 or least, values.MAX_WORKERS)
    return count and { count = count, per_cpu = factor ~= nil }
end

---@type Reader
function values.core_size(value)
    local result = size(value, 0)
    if result then
        return result
    end
    return refuse('a whole number from 0 to 32767, "cpus" or a multiple such as "2*cpus"', value)
end

---@type Reader
function values.max_size(value)
    local unbounded = type(value) == "string" and spelling.fold(value) == "unbounded"
    local result = size(unbounded and values.MAX_WORKERS or value, 1)
    if result then
        return result
    end
    return refuse('a whole number from 1 to 32767, "cpus", "4*cpus" or "unbounded"', value)
end

---@type Reader
function values.capacity(value)
    local count = whole_number(value, 1, values.MAX_CAPACITY)
    if count then
        return count
    elseif whole_number(value, 0, 0) then
        return nil, 'must be at least 1; for a pool that queues nothing, write queue = "handoff"'
    end
    return refuse("a whole number from 1 to 2^30, with no separators", value)
end

---@type Reader
function values.trace(value)
    local count = whole_number(value, 1, MAX_TRACE)
    if count or values.boolean(value) == false then
        return count or false
    end
    return refuse("how many runs to keep, from 1 to 2^24, such as 10000, or false", value)
end

---@type Reader
function values.duration(value)
    local bare = (type(value) == "number" or type(value) == "string") and tonumber(value)
    if bare == 0 then
        return 0
    elseif bare and bare > 0 and bare < math.huge then
        return nil, ('needs a unit: write "%.14gs" or "%.14gms"'):format(bare, bare)
    end
    local nanoseconds = type(value) == "string" and units.read(trim(value), units.TIME)
    if nanoseconds then
        return nanoseconds
    end
    return refuse('0 or a duration from 1 ns to 292 years, such as "250ms" or "1.5 s"', value)
end

---@type Reader
function values.max_wait(value)
    local nanoseconds, complaint = values.duration(value)
    if nanoseconds == 0 then
        return nil, 'must be above 0; write a duration such as "50ms", or use queue = "handoff"'
    end
    return nanoseconds, complaint and (complaint:gsub("^must be 0 or ", "must be "))
end

---@type Reader
function values.spin(value)
    if type(value) == "string" and spelling.fold(value) == "auto" then
        return "auto"
    end
    local nanoseconds, complaint = values.duration(value)
    local bare = complaint and complaint:match('^needs a unit: write "(.-)s"')
    if bare then
        return nil, ('needs a unit: write "%sus" or "%sns"'):format(bare, bare)
    end
    return nanoseconds, complaint and complaint:gsub("^must be ", '%0"auto", ')
end

---@type Reader
function values.stack_size(value)
    local with_unit = type(value) == "string" and units.read(trim(value), units.BYTES)
    local bytes = whole_number(with_unit or value, 1, values.MAX_STACK)
    if bytes then
        return bytes
    end
    return refuse('a size from 1 byte to 1 TiB, such as 65536, "256KiB" or "8MB"', value)
end

---@type Reader
function values.text(value)
    if type(value) ~= "string" or value == "" or #value > values.MAX_TEXT or value:find("\0") then
        return refuse("text of 1 to 255 bytes with no NUL", value)
    elseif not utf8.len(value) then
        return nil, "is not UTF-8; save the spec as UTF-8"
    end
    return value
end

---@type Reader
function values.identifier(value)
    local name = type(value) == "string" and #value <= spelling.LONGEST_WORD and trim(value) or ""
    if name:find("^[%a_][%w_]*$") and #name <= ctokens.LONGEST_NAME then
        return name
    end
    return refuse("a C name: up to 127 letters, digits and _, with no digit first", value)
end

---@param value any a list, or as after -D one text with commas or blanks between its words
---@return any[]? # nil if it is neither
local function list_of(value)
    local list = {}
    if type(value) == "string" and #value <= 4096 then
        for word in value:gmatch("[^,%s]+") do
            list[#list + 1] = word
        end
        return list
    end
    for _ in pairs(type(value) == "table" and value or {}) do
        list[#list + 1] = value[#list + 1] or false
    end
    return type(value) == "table" and list or nil
end

---@type Reader
function values.calls(value)
    local wanted = 'a list of calls with no prefix, such as { "execute", "await_idle" }'
    local names = list_of(value) or {}
    for index, name in ipairs(names) do
        names[index] = values.identifier(name)
        if not names[index] then
            return refuse(wanted, name or value)
        end
    end
    if names[1] then
        return names
    end
    return refuse(wanted, value)
end

local read_layer = values.word({ "linux", "posix", "windows" })

---@type Reader
function values.layers(value)
    local layers = {}
    for _, word in ipairs(list_of(value) or {}) do
        local layer, complaint = read_layer(word)
        if not layer then
            return nil, complaint
        end
        layers[layer] = true
    end
    if next(layers) then
        return layers
    end
    return refuse('"linux", "posix", "windows" or a list of them', value)
end

---@param value any
---@return string? # with its delimiters
local function header(value)
    if not values.text(value) then
        return nil
    end
    local text = trim(value):gsub("^#%s*include%s*", "")
    local system_path = text:match("^<(.*)>$")
    local path = system_path or text:match('^"(.*)"$') or text
    -- Each of these could end the directive, or a comment that quotes it, or is a trigraph.
    if path == "" or path:find('[%c"<>\\*]') or path:find("??", 1, true) then
        return nil
    end
    return system_path and text or '"' .. path .. '"'
end

---@type Reader
function values.includes(value)
    local list = type(value) == "table" and value or { value }
    local includes, seen, count = {}, {}, 0
    for _ in pairs(list) do
        count = count + 1
    end
    for i = 1, count do
        local include = header(list[i])
        if not include then
            local wanted = 'a header such as "app.h" or "<zlib.h>" (no \\, * or "), or a list'
            return refuse(wanted, list[i] == nil and list or list[i])
        elseif not seen[include] then
            seen[include] = true
            table.insert(includes, include)
        end
    end
    return includes
end

return values
