-- The fields of the pool's own structs: which are never read, which are never set and so are
-- always zero, and which nothing mentions any more. A field is known by its name alone, so all
-- fields of one name share a fate.

local remember = require("prune.remember")
local usage = require("prune.usage")

local fields = {}

local ZERO_OF = { bool = "false", atomic_bool = "false" }
for type in
    ([[int unsigned char size_t int64_t uint64_t uint32_t
    atomic_int atomic_uint atomic_uchar atomic_size_t]]):gmatch("%S+")
do
    ZERO_OF[type] = "0"
end

---One line of a struct.
---@class Fields
---@field alignment string its _Alignas with the blank after it, or nothing
---@field type string
---@field declarators string[] each with its stars and its extent
---@field comment string

---@param line string
---@return Fields?
local function parse_fields(line)
    local code, comment = line:match("^    ([%w_][^/]*);(.*)")
    if not code or (comment ~= "" and not comment:find("%*/$")) then
        return nil
    end
    local alignment = code:match("^_Alignas%b() ") or ""
    local parts = usage.parts(code:sub(#alignment + 1))
    local type, first = parts[1]:match("^(.-) (%**[%w_]+%b[])$")
    if not type then
        type, first = parts[1]:match("^(.*) (%**[%a_][%w_]*)$")
    end
    parts[1] = first
    return type and { alignment = alignment, type = type, declarators = parts, comment = comment }
end

local fields_in = remember(parse_fields)

---@param type string
---@param declarator string
---@return string? # nil for an array, a struct or any other type
local function zero_of(type, declarator)
    if declarator:find("[", 1, true) then
        return nil
    end
    local is_pointer = declarator:sub(1, 1) == "*" or type:sub(-2) == "*)"
    return is_pointer and "NULL" or ZERO_OF[type:match("^.*%f[%w_](.*)")]
end

---@param piece Piece
---@return boolean
local function is_struct(piece)
    return piece.kind == "type" and piece.text:find("^[%l ]*struct [%w_]+ {\n") ~= nil
end

---@class Census
---@field mentioned table<string, boolean> each as ".NAME", as are the next two
---@field read table<string, boolean>
---@field written table<string, boolean>
---@field pinned table<string, any> the fields that are used in ways that cannot be followed
---@field listed table<string, boolean> the types and fields that may be initialized by position

---@param set table<string, any> changed
---@param more table<string, any>
local function add_all(set, more)
    for name in pairs(more) do
        set[name] = true
    end
end

---The fields whose offsets some code takes.
local members_located = remember(function(code)
    local members = {}
    for _, macro in ipairs({ "offsetof", "__OWNER" }) do
        for arguments in (code:find(macro, 1, true) and code or ""):gmatch(macro .. "(%b())") do
            add_all(members, usage.of(arguments:match("[^,]*$")).words)
        end
    end
    return members
end)

---@param piece Piece
---@param census Census changed
local function count_piece(piece, census)
    local used = usage.of(piece.text)
    for name in pairs(used.fields) do
        census.mentioned[name] = true
        census.read[name] = used.read[name] or census.read[name]
        census.written[name] = used.writes[name] ~= nil or census.written[name]
    end
    add_all(census.listed, used.positional)
    if
        piece.kind == "macro"
        or (piece.kind == "type" and (piece.is_sealed or not is_struct(piece)))
    then
        add_all(census.pinned, used.words)
    end
    add_all(census.pinned, members_located(used.code))
end

local is_for_layout = remember(function(line)
    return line:find("char [%w_]+%[") or line:find("debugger")
end)

---Pins the fields of a struct whose layout matters, padding, and what is there for a debugger.
---@param struct Piece
---@param census Census changed
local function pin_layout(struct, census)
    local is_fixed = census.listed[struct.names[1]] or struct.text:find("\n +[%l ]+ {\n")
    for line in struct.text:gmatch("\n(    [^\n]*)") do
        local found = not line:find("^ */?%*") and (fields_in(line) or { declarators = {} })
        if found and (is_fixed or not found.type or is_for_layout(line)) then
            add_all(census.pinned, usage.of(line).words)
        end
        for _, declarator in ipairs(found and found.declarators or {}) do
            if
                not declarator:find("^%*")
                and (is_fixed or census.listed[declarator:match("[%w_]+")])
            then
                census.listed[assert(found).type] = true
            end
        end
    end
end

---Drops a comment that has lost the fields below it, and the blank lines that are left over.
---@param text string a struct with a NUL for each line that has gone
---@return string
local function close_gaps(text)
    text = text:gsub("\n    /%*.-%*/()", function(after)
        local is_orphan = text:find("^\0+\n[\n}]", after) or text:find("^\0+\n    /%*", after)
        return is_orphan and "" or nil
    end):gsub("\0", "")
    return (text:gsub("\n\n+", "\n\n"):gsub("{\n\n", "{\n"):gsub("\n\n}", "\n}"))
end

---Drops the fields that nothing mentions, and notes what is known of the others.
---@param struct Piece changed
---@param census Census
---@param known Known changed
---@param zeros table<string, string|false> changed: false once two fields of a name differ in type
local function sift(struct, census, known, zeros)
    local owed_alignment, has_fields = "", false
    local text = struct.text:gsub("\n([^\n]*)", function(line)
        local found, kept = fields_in(line), {}
        if not found then
            owed_alignment = line == "" and "" or owed_alignment
            return nil
        end
        for _, declarator in ipairs(found.declarators) do
            local name = declarator:match("[%w_]+")
            local zero = zero_of(found.type, declarator) or false
            if not census.pinned[name] then
                known.unread["." .. name] = not census.read["." .. name]
                zeros[name] = not census.written["." .. name]
                    and zeros[name] ~= false
                    and (zeros[name] or zero) == zero
                    and zero
            end
            kept[#kept + 1] = (census.pinned[name] or census.mentioned["." .. name]) and declarator
                or nil
        end
        local alignment = found.alignment ~= "" and found.alignment or owed_alignment
        owed_alignment, has_fields = kept[1] and "" or alignment, has_fields or kept[1] ~= nil
        local shown = "\n    %s%s %s;%s"
        return kept[1]
                and shown:format(alignment, found.type, table.concat(kept, ", "), found.comment)
            or "\0"
    end)
    if has_fields and text ~= struct.text then
        struct.text = close_gaps(text)
        known.changes = known.changes + 1
    end
end

---@param pieces Piece[] changed
---@param foreign table<string, any> words that may name a part of what the system lays out
---@param known Known changed
function fields.survey(pieces, foreign, known)
    local pinned = setmetatable({}, { __index = foreign })
    local census = { mentioned = {}, read = {}, written = {}, listed = {}, pinned = pinned }
    local structs, zeros = {}, {}
    for _, piece in ipairs(pieces) do
        count_piece(piece, census)
        structs[#structs + 1] = is_struct(piece) and not piece.is_sealed and piece or nil
    end
    for index = #structs, 1, -1 do -- a struct comes after those that it holds
        pin_layout(structs[index], census)
    end
    for _, struct in ipairs(structs) do
        sift(struct, census, known, zeros)
    end
    for name, zero in pairs(zeros) do
        known.fields[name] = zero or nil
    end
end

return fields
