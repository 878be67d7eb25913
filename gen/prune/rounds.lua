-- Learns what it can of a pool's code and simplifies it by that, until nothing changes:
--
--   reach        drops the functions, variables, types, enumerators and macros that nothing names
--   fields       finds those that are never read or never set, and drops those with no use left
--   functions    finds those that are empty or constant, and parameters that are constant or unused
--   statements   folds what is known into each function, and drops what then does nothing
--   inlining     does away with the functions that have next to nothing left in them

local expressions = require("prune.expressions")
local fields = require("prune.fields")
local functions = require("prune.functions")
local inlining = require("prune.inlining")
local outline = require("prune.outline")
local reach = require("prune.reach")
local statements = require("prune.statements")
local usage = require("prune.usage")

local rounds = {}

---@param pieces Piece[]
---@param callees table<string, Callee>
---@param readers Mentions
---@return Known
local function learn(pieces, callees, readers)
    local known = expressions.knowledge(functions.purity(callees))
    local definitions = {}
    for _, piece in ipairs(pieces) do
        local name = piece.names[1]
        if piece.kind == "macro" and name and not piece.is_root then
            local value = not definitions[name]
                    and usage.of(piece.text).code:match("^#define %S+ (%S+)%s*$")
                or ""
            definitions[name] = true
            known.values[name] = (value == "true" or value == "false") and value or nil
            known.numbers[name] = math.tointeger(
                tonumber(value:match("^%d+$") or value:match("^U?INT64_C%((%d+)%)$") or "")
            )
        elseif piece.kind == "variable" and name then
            known.unread[name] = true
        elseif piece.kind == "type" and piece.text:find("^typedef enum [%w_]+ {[^=#]*$") then
            for index = 3, #piece.names do -- after its tag and its name
                known.ordinals[piece.names[index]] = index - 3
            end
        end
    end
    for name in pairs(known.unread) do
        for _, piece in ipairs(readers[name] or {}) do
            known.unread[name] = known.unread[name]
                and (name == piece.names[1] or not usage.of(piece.text).read[name])
        end
    end
    for name, callee in pairs(callees) do
        known.results[name] = functions.agreed(callee, "result", known)
        known.outcomes[name] = functions.agreed(callee, "outcome", known)
        known.truths[name] = callee.pieces[1] and functions.read(callee.pieces[1]).type == "bool"
    end
    return known
end

---@param known Known
---@return table<string, integer> # 1 for each name that is known, and for a ".NAME" 1 for each fact
local function tally(known)
    local facts = {}
    for _, kind in ipairs({ "values", "numbers", "results", "outcomes", "unread" }) do
        for name, fact in pairs(known[kind]) do
            facts[name] = fact and 1 or facts[name]
        end
    end
    for name in pairs(known.fields) do
        facts["." .. name] = (facts["." .. name] or 0) + 1
    end
    return facts
end

---@param piece Piece a function
---@param facts table<string, integer>
---@param parameters table<string, any> those of its own that are known
---@return integer # how many of the names in it are known
local function count_known(piece, facts, parameters)
    local used, count, own_name = usage.of(piece.text), 0, piece.names[1]
    for word in pairs(used.words) do
        if (facts[word] or parameters[word]) and word ~= own_name then
            count = count + 1
        end
    end
    for field in pairs(used.fields) do
        count = count + (facts[field] or 0)
    end
    return count
end

---@param piece Piece a function
---@param known Known
---@return boolean # whether a variable of its own, or its last statement, may be needless
local function has_seam(piece, known)
    local used = usage.of(piece.text)
    for name, count in pairs(used.writes) do
        local _, at = used.code:find(name .. " = ", 1, true)
        local value = at and count == 1 and used.words[name] and used.code:match("^[%w_]*", at + 1)
        if value and (expressions.is_value(value, known) or used.words[name] <= 2) then
            return true
        end
    end
    return used.code:find(" return;\n}", 1, true) ~= nil
end

---@param piece Piece a function; changed
---@param known Known
---@param facts table<string, integer>
---@param parameters table<string, any> those of its own that are known
---@return boolean # whether it has changed
local function simplify(piece, known, facts, parameters)
    local before, count = piece.text, count_known(piece, facts, parameters)
    local is_settled = piece.settled == before and piece.known_count == count
    if is_settled or not (count > 0 or piece.settled or has_seam(piece, known)) then
        piece.settled, piece.known_count = before, count
        return false
    end
    local type = functions.read(piece).type
    repeat
        local has_changed = outline.edit(piece, statements.simplify, type, known)
    until not has_changed
    piece.settled, piece.known_count = piece.text, count_known(piece, facts, parameters)
    return piece.text ~= before
end

---@param pieces Piece[] changed
---@param known Known
---@param callees table<string, Callee>
---@return boolean # whether any has changed
local function simplify_all(pieces, known, callees)
    local constants, unread, has_changed = known.values, known.unread, false
    local facts = tally(known)
    for _, piece in ipairs(pieces) do
        if piece.kind == "function" and not piece.is_sealed then
            local parameters = functions.constant_parameters(callees[piece.names[1]], piece, known)
            local own, only_stored = {}, functions.read(piece).only_stored
            for name in pairs(parameters) do
                own[name] = true
            end
            known.values = next(parameters) and setmetatable(parameters, { __index = constants })
                or constants
            known.unread = only_stored and setmetatable({}, { __index = unread }) or unread
            for name in pairs(only_stored or {}) do
                known.unread[name], own[name] = true, true
            end
            has_changed = simplify(piece, known, facts, own) or has_changed
        end
    end
    known.values, known.unread = constants, unread
    return has_changed
end

---@param before string a function
---@param after string the same, less some arguments
---@return boolean # whether a variable that it sets is mentioned less
local function loses_use(before, after)
    local old, new = usage.of(before), usage.of(after)
    for name in pairs(old.writes) do
        if old.words[name] ~= new.words[name] then
            return true
        end
    end
    return false
end

---@param known Known
---@param callees table<string, Callee> their pieces are changed
---@return boolean # whether any has changed
local function drop_parameters(known, callees)
    local needless, facts = {}, tally(known)
    for name, callee in pairs(callees) do
        needless[name] = functions.needless_parameters(callee, known.is_pure)
    end
    local is_done = {}
    for name in pairs(needless) do
        for _, piece in ipairs(callees[name].mentions) do
            if not is_done[piece] then
                local before = piece.text
                outline.edit(piece, functions.drop_parameters, needless)
                local is_settled = piece.settled == before and not loses_use(before, piece.text)
                piece.settled, is_done[piece] = is_settled and piece.text or "", true
                piece.known_count = count_known(piece, facts, {})
            end
        end
    end
    return next(needless) ~= nil
end

---@param pieces Piece[]
---@param field string
---@return boolean
local function is_set(pieces, field)
    for _, piece in ipairs(pieces) do
        if not piece.is_sealed and usage.of(piece.text).writes["." .. field] then
            return true
        end
    end
    return false
end

---@param pieces Piece[] changed
---@param system_text string the code whose structs the system may lay out
---@param null_field? string a pointer that is taken to be NULL
---@return Piece[]? # those that are kept; nil if one of them sets that field
function rounds.run(pieces, system_text, null_field)
    local foreign = usage.of(system_text).words
    repeat
        local kept, mentions = reach.keep(pieces)
        local has_changed = outline.drop_empty_conditions(kept)
        local callees = functions.index(kept, mentions)
        local known = learn(kept, callees, mentions)
        fields.survey(kept, foreign, known)
        if null_field then
            known.fields[null_field] = "NULL"
            known.unread["." .. null_field] = not is_set(kept, null_field)
        end
        has_changed = known.changes > 0 or has_changed
        has_changed = simplify_all(kept, known, callees) or has_changed
        has_changed = drop_parameters(known, callees) or has_changed
        has_changed = inlining.run(kept, callees) or has_changed
        if not has_changed then
            functions.drop_prototypes(callees)
            outline.drop_empty_conditions(kept)
        end
        pieces = kept
    until not has_changed
    reach.trim_enums(pieces)
    return not (null_field and is_set(pieces, null_field)) and pieces or nil
end

return rounds
