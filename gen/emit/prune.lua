-- Leaves out of a pool all that it cannot use. So a template needs no option around a helper, a
-- type or a field that only some pools need, and no `(void)` for a parameter. In rounds, until
-- nothing changes:
--
--   reach        drops the functions, variables, types, enumerators and macros that nothing names
--   fields       finds those that are never read or never set, and drops those with no use left
--   functions    finds those that are empty or constant, and parameters that are constant or unused
--   statements   folds what is known into each function, and drops what then does nothing
--
-- Each step keeps the meaning of the code. None changes the user's own text, the header's types or
-- a function with an #if of the compiler's in it: those pieces are sealed.

local expressions = require("prune.expressions")
local fields = require("prune.fields")
local functions = require("prune.functions")
local outline = require("prune.outline")
local reach = require("prune.reach")
local statements = require("prune.statements")
local tree = require("prune.tree")
local usage = require("prune.usage")

local prune = {}

---@class Pruning
---@field unasked? table<string, boolean> the public functions that the pool is not to have
---@field users_text? string the definitions that hold some of the user's C
---@field system_text? string the code whose structs the system may lay out
---@field null_field? string a pointer that is taken to be NULL, which holds if nothing kept sets it
---@field keeps_numbers? boolean only whole pieces go, and leave blank lines

---Makes a public function a private one, with a prototype if it is called before it is defined.
---@param source Piece[] changed
---@param name string
local function make_private(source, name)
    local first_use
    for index, piece in ipairs(source) do
        if piece.kind == "function" and piece.names[1] == name then
            piece.text = "static " .. piece.text:gsub("^[%w_]+__INLINE ", "")
            if first_use then
                local text = piece.text:match("^(.-) {\n") .. ";"
                table.insert(
                    source,
                    first_use,
                    { kind = "prototype", text = text, names = { name } }
                )
                return
            end
        elseif not first_use and usage.of(piece.text).words[name] then
            first_use = index
            while source[first_use - 1].kind == "comment" do
                first_use = first_use - 1
            end
        end
    end
end

---Settles which pieces may be changed, and which are kept whatever reaches them.
---@param header Piece[] changed
---@param source Piece[] changed
---@param pruning Pruning
local function prepare(header, source, pruning)
    local unasked, users_text = pruning.unasked or {}, pruning.users_text or ""
    for _, piece in ipairs(header) do
        piece.is_sealed = true
        piece.is_dropped = piece.kind == "prototype" and unasked[piece.names[1]]
        if piece.kind ~= "type" then
            piece.kind, piece.names = piece.kind == "function" and "other" or piece.kind, {}
        end
    end
    for name in pairs(unasked) do
        make_private(source, name)
    end
    for _, piece in ipairs(source) do
        local is_users = piece.kind ~= "macro" and users_text:find(piece.text, 1, true) ~= nil
        piece.is_sealed = is_users or piece.text:find("\n#") ~= nil
        piece.is_root = (piece.kind == "macro" and not piece.names[1]:find("%w__"))
            or (piece.kind == "function" and not piece.text:find("^[%w_ ]-static "))
        if piece.kind == "function" and not (piece.is_sealed or pruning.keeps_numbers) then
            piece.text = piece.text:gsub("\n +(%(void%)%a[^\n;]*);[^\n]*", function(marks)
                return marks:gsub("%(void%)[%w_]+,? ?", "") == "" and "" or nil
            end)
        end
    end
end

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
        end
    end
    for name in pairs(known.unread) do
        for _, piece in ipairs(readers[name] or {}) do
            known.unread[name] = known.unread[name]
                and (name == piece.names[1] or not usage.of(piece.text).read[name])
        end
    end
    for name, callee in pairs(callees) do
        known.results[name] = functions.agreed(callee, "result")
        known.outcomes[name] = functions.agreed(callee, "outcome")
        known.truths[name] = callee.pieces[1] and functions.read(callee.pieces[1]).type == "bool"
    end
    return known
end

---@param piece Piece a function
---@param known Known
---@return integer # how many of the names in it are known
local function count_known(piece, known)
    local used, count = usage.of(piece.text), 0
    for word in pairs(used.words) do
        if
            known.values[word]
            or known.numbers[word]
            or known.results[word]
            or known.outcomes[word]
            or known.unread[word]
        then
            count = count + (word == piece.names[1] and 0 or 1)
        end
    end
    for field in pairs(used.fields) do
        count = count + (known.unread[field] and 1 or 0) + (known.fields[field:sub(2)] and 1 or 0)
    end
    return count
end

---@param piece Piece a function
---@return boolean # whether a variable of its own may be needless
local function has_seam(piece)
    local used = usage.of(piece.text)
    for name, count in pairs(used.writes) do
        local value = count == 1
            and used.words[name]
            and used.code:match("[ *]" .. name .. " = ([%w_]*)")
        if value and (expressions.is_value(value) or used.words[name] <= 2) then
            return true
        end
    end
    return false
end

---@param piece Piece a function; changed
---@param known Known
---@return boolean # whether it has changed
local function simplify(piece, known)
    local before, count = piece.text, count_known(piece, known)
    local is_settled = piece.settled == before and piece.known_count == count
    if is_settled or not (count > 0 or piece.settled or has_seam(piece)) then
        piece.settled, piece.known_count = before, count
        return false
    end
    local twigs = tree.parse(before)
    repeat
        local text = piece.text
        statements.simplify(twigs, functions.read(piece).type, known)
        piece.text = tree.text(twigs)
    until piece.text == text
    piece.settled, piece.known_count = piece.text, count_known(piece, known)
    return piece.text ~= before
end

---@param pieces Piece[] changed
---@param known Known
---@param callees table<string, Callee>
---@return boolean # whether any has changed
local function simplify_all(pieces, known, callees)
    local constants, unread, has_changed = known.values, known.unread, false
    for _, piece in ipairs(pieces) do
        if piece.kind == "function" and not piece.is_sealed then
            local parameters = functions.constant_parameters(callees[piece.names[1]], piece)
            known.values = next(parameters) and setmetatable(parameters, { __index = constants })
                or constants
            known.unread = setmetatable({}, { __index = unread })
            for name in pairs(functions.read(piece).only_stored or {}) do
                known.unread[name] = true
            end
            has_changed = simplify(piece, known) or has_changed
        end
    end
    known.values, known.unread = constants, unread
    return has_changed
end

---@param known Known
---@param callees table<string, Callee> their pieces are changed
---@return boolean # whether any has changed
local function drop_parameters(known, callees)
    local needless = {}
    for name, callee in pairs(callees) do
        needless[name] = functions.needless_parameters(callee, known.is_pure)
    end
    local is_done = {}
    for name in pairs(needless) do
        for _, piece in ipairs(callees[name].mentions) do
            if not is_done[piece] then
                local twigs = tree.parse(piece.text)
                functions.drop_parameters(twigs, needless)
                piece.text, piece.settled, is_done[piece] = tree.text(twigs), "", true
            end
        end
    end
    return next(needless) ~= nil
end

---Has the callers of a function that only calls another call that one.
---@param callees table<string, Callee> their pieces are changed
---@return boolean # whether any has changed
local function bypass_forwarders(callees)
    local targets = {}
    for name, callee in pairs(callees) do
        targets[name] = functions.forwards_to(callee, callees)
    end
    for name in pairs(targets) do
        local target = targets[name]
        while targets[target] do
            target = targets[target]
        end
        for _, piece in ipairs(callees[name].mentions) do
            if piece.names[1] ~= name then
                piece.text = piece.text:gsub("%f[%w_]" .. name .. "%(", target .. "(")
            end
        end
    end
    return next(targets) ~= nil
end

---Tells the compiler of the unused parameters that have to stay.
---@param piece Piece a function; changed
---@param separator string
local function mark_unused(piece, separator)
    local marks, definition = "", functions.read(piece)
    for position, name in ipairs(definition.parameters) do
        if definition.unused[position] or (definition.only_stored or {})[name] then
            marks = ("%s%s(void)%s;"):format(marks, separator, name)
        end
    end
    piece.text = marks ~= "" and piece.text:gsub("%) {\n", ") {" .. marks .. "\n", 1) or piece.text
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
---@param pruning Pruning
---@return Piece[] # those that are kept
local function run_rounds(pieces, pruning)
    local foreign, null_field = usage.of(pruning.system_text or "").words, pruning.null_field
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
        has_changed = has_changed or bypass_forwarders(callees)
        pieces = kept
    until not has_changed
    reach.trim_enums(pieces)
    return pieces
end

---@param header_text string
---@param source_text string
---@param pruning Pruning
---@return string? header nil if the null field turns out to be set
---@return string? source
function prune.pool(header_text, source_text, pruning)
    local header, source = outline.read(header_text), outline.read(source_text)
    prepare(header, source, pruning)
    local pieces = {}
    for _, piece in ipairs(tree.join(header, source)) do
        pieces[#pieces + 1] = not outline.IS_TRIVIUM[piece.kind] and piece or nil
    end
    local kept = pruning.keeps_numbers and reach.keep(pieces) or run_rounds(pieces, pruning)
    if pruning.null_field and not pruning.keeps_numbers and is_set(kept, pruning.null_field) then
        return nil
    end
    for _, piece in ipairs(kept) do
        if piece.kind == "function" and piece.names[1] then
            mark_unused(piece, pruning.keeps_numbers and " " or "\n    ")
        end
    end
    local text = pruning.keeps_numbers and outline.numbered_text or outline.text
    return text(header), text(source)
end

return prune
