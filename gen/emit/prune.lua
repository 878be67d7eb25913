-- Leaves out of a pool all that it cannot use. So a template needs no option around a helper, a
-- type or a field that only some pools need, and no `(void)` for a parameter.
--
-- Each step keeps the meaning of the code. None changes the user's own text, the header's types or
-- a function with an #if of the compiler's in it: those pieces are sealed.

local functions = require("prune.functions")
local outline = require("prune.outline")
local reach = require("prune.reach")
local rounds = require("prune.rounds")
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
                    { kind = "prototype", text = text, names = { name }, line = 0 }
                )
                return
            end
        elseif
            not first_use
            and piece.text:find(name, 1, true)
            and usage.of(piece.text).words[name]
        then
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
        piece.is_sealed = is_users or piece.text:find("\n#", 1, true) ~= nil
        piece.is_root = (piece.kind == "macro" and not piece.names[1]:find("%w__"))
            or (piece.kind == "function" and not piece.text:find("^[%w_ ]-static "))
        local has_marks = piece.kind == "function" and piece.text:find(" (void)", 1, true)
        if has_marks and not (piece.is_sealed or pruning.keeps_numbers) then
            piece.text = piece.text:gsub("\n +(%(void%)%a[^\n;]*);[^\n]*", function(marks)
                return marks:gsub("%(void%)[%w_]+,? ?", "") == "" and "" or nil
            end)
        end
    end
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

---@param header_text string
---@param source_text string
---@param pruning Pruning
---@return string? header nil if the null field turns out to be set
---@return string? source
function prune.pool(header_text, source_text, pruning)
    local header, source = outline.read(header_text), outline.read(source_text)
    prepare(header, source, pruning)
    local pieces = {}
    for _, file in ipairs({ header, source }) do
        for _, piece in ipairs(file) do
            pieces[#pieces + 1] = not outline.IS_TRIVIUM[piece.kind] and piece or nil
        end
    end
    local kept = pruning.keeps_numbers and reach.keep(pieces)
        or rounds.run(pieces, pruning.system_text or "", pruning.null_field)
    if not kept then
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
