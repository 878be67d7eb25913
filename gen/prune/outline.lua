-- A generated file as a list of its top-level pieces, and back. It goes by clang-format's layout:
-- a piece starts at the margin, and so does the brace that ends a function or a type.

local tree = require("prune.tree")
local usage = require("prune.usage")

local outline = {}

---@alias Kind "function"|"prototype"|"variable"|"type"|"macro"|"other"|"directive"|Trivium
---@alias Trivium "comment"|"heading"|"blank"|"note"

---@class Piece
---@field kind Kind
---@field text string
---@field names string[] what it declares; with none it is never left out
---@field line integer where it started
---@field comment? Piece the one right above it
---@field inherited? Piece the comment of its prototype, which has gone
---@field is_sealed? boolean its text is never changed
---@field is_root? boolean it stays though nothing names it
---@field is_dropped? boolean
---@field parsed? { text: string, twigs: Twig[] } what it was after its last edit
---@field settled? string its text when it was last simplified
---@field known_count? integer how many of its names were known then

local LONG_PIECE = "^" .. ("[^\n]*\n"):rep(6)

---@type table<Kind, boolean>
outline.IS_TRIVIUM = { comment = true, heading = true, blank = true, note = true }

---@param code string of a type's definition
---@return string[] # its name, its tag and its enumerators
local function names_of_type(code)
    local names = { (code:gsub("^typedef ", "")):match("^%a+ ([%w_]+) {") }
    names[#names + 1] = code:find("^typedef") and code:match("([%w_]+);%s*$") or nil
    local enumerators = code:match("^enum[%w_ ]* {(.*)}")
        or code:match("^typedef enum[%w_ ]* {(.*)}")
    for _, part in ipairs(usage.parts((enumerators or ""):gsub("#line[^\n]*", ""))) do
        names[#names + 1] = part:match("^[%w_]+")
    end
    return names
end

---@param text string of a definition or a declaration
---@return Kind
---@return string[] names
local function classify(text)
    local code = usage.code(text)
    local first = code:match("^[%w_]*")
    if first == "typedef" or first == "enum" or code:find("^struct [%w_]+ {") then
        return "type", names_of_type(code)
    elseif first:find("__KERNEL32$") then
        return "other", { code:match("^[%w_]+%b() %(([%w_]+)%)") }
    elseif code:find("^static struct {") then
        return "variable", { code:match("([%w_]+);%s*$") }
    end
    local head, name, mark =
        code:match("^[^{]*"):gsub("_Atomic%b()", ""):match("^([%w_%s*]-)%f[%w_]([%w_]+) ?([(%[=;])")
    if not head or not head:find("%S") then
        return "other", {}
    elseif mark ~= "(" then
        return "variable", { head:find("^static ") and name or nil }
    end
    return code:find("^.*}%s*$") and "function" or "prototype", { name }
end

---@param lines string[]
---@param index integer of the first line of a definition or a declaration
---@return integer
local function end_of_code(lines, index)
    local code = lines[index]:gsub("%s*/%*.*", "")
    while lines[index + 1] and not code:find("[{};]$") do
        index = index + 1
        code = lines[index]:gsub("%s*/%*.*", "")
    end
    if code:find("{$") and not code:find('^extern "') then
        local is_initializer = code:find("= {$")
        repeat
            index = index + 1
        until lines[index]:sub(1, 1) == "}" or (is_initializer and lines[index]:find("};$"))
    end
    return index
end

---@param lines string[]
---@param index integer
---@return Piece piece that starts there
---@return integer last its last line
local function piece_at(lines, index)
    local line, last = lines[index], index
    if line == "" or line:find("^#line") or line:find("^//") then
        return { kind = line == "" and "blank" or "note", text = line, names = {} }, last
    elseif line:find("^/%*") then
        while not lines[last]:find("*/", 1, true) do
            last = last + 1
        end
        local kind = line:find("^/%* ====") and "heading" or "comment"
        return { kind = kind, text = table.concat(lines, "\n", index, last), names = {} }, last
    elseif line:find("^#") then
        while lines[last]:find("\\$") do
            last = last + 1
        end
        local name = line:match("^#define ([%w_]+)")
        local text = table.concat(lines, "\n", index, last)
        return { kind = name and "macro" or "directive", text = text, names = { name } }, last
    end
    last = end_of_code(lines, index)
    local text = table.concat(lines, "\n", index, last)
    local kind, names = classify(text)
    return { kind = kind, text = text, names = names }, last
end

---@param text string
---@return Piece[]
function outline.read(text)
    local lines, pieces, index = {}, {}, 1
    for line in text:gmatch("([^\n]*)\n") do
        lines[#lines + 1] = line
    end
    while lines[index] do
        local piece, last = piece_at(lines, index)
        local above = pieces[#pieces]
        piece.line, piece.comment = index, above and above.kind == "comment" and above or nil
        pieces[#pieces + 1], index = piece, last + 1
    end
    return pieces
end

---@param piece Piece changed
---@param change fun(twigs: Twig[], ...)
---@param ... any for `change`
---@return boolean # whether its text has changed
function outline.edit(piece, change, ...)
    local before, parsed = piece.text, piece.parsed
    local twigs = parsed and parsed.text == before and parsed.twigs or tree.parse(before)
    change(twigs, ...)
    piece.text = tree.text(twigs)
    piece.parsed = { text = piece.text, twigs = twigs }
    return piece.text ~= before
end

---Drops each #if, with its #else and #endif, that has nothing left in it.
---@param pieces Piece[]
---@return boolean # whether any went
function outline.drop_empty_conditions(pieces)
    local open, has_dropped = {}, false
    for _, piece in ipairs(pieces) do
        local directive = piece.kind == "directive" and piece.text:match("^#(%l%l)")
        open[#open + 1] = directive == "if" and {} or nil
        local innermost = open[#open] or {}
        if directive == "if" or directive == "el" or directive == "en" then
            table.insert(innermost, piece)
        elseif not piece.is_dropped then
            innermost.is_used = true
        end
        if directive == "en" then
            table.remove(open)
            for _, part in ipairs(innermost) do
                part.is_dropped = not innermost.is_used
            end
            if innermost.is_used and open[1] then
                open[#open].is_used = true
            end
            has_dropped = has_dropped or not innermost.is_used
        end
    end
    return has_dropped
end

---Whether all that a comment speaks of is gone. That is the lines right below it, or if it stands
---alone, all until the next that does or the next heading.
---@param pieces Piece[]
---@param index integer
---@return boolean
local function is_orphan(pieces, index)
    ---@param at integer
    ---@return boolean
    local function stands_alone(at)
        return pieces[at].kind == "comment"
            and (not pieces[at + 1] or pieces[at + 1].kind == "blank")
    end
    local is_alone, has_lost = stands_alone(index), false
    for at = index + 1, #pieces do
        local kind = pieces[at].kind
        if kind == "heading" or (has_lost and stands_alone(at)) then
            break
        elseif not is_alone and (kind == "blank" or (kind == "comment" and has_lost)) then
            break
        elseif pieces[at].is_dropped then
            has_lost = true
        elseif
            not outline.IS_TRIVIUM[kind] and not (has_lost and pieces[at].text:find("^#e[ln]"))
        then
            return false
        end
    end
    return has_lost
end

---Whether a heading has nothing under it but one short piece that is private.
---@param pieces Piece[]
---@param index integer
---@return boolean
local function is_idle_heading(pieces, index)
    local only
    for at = index + 1, #pieces do
        local piece = pieces[at]
        if piece.kind == "heading" or piece.text == "#ifdef __cplusplus" then
            break
        elseif not (piece.is_dropped or outline.IS_TRIVIUM[piece.kind]) then
            if only or piece.is_root or piece.is_sealed or piece.text:find(LONG_PIECE) then
                return false
            end
            only = piece
        end
    end
    return true
end

---@param pieces Piece[] changed
---@return string # without what is dropped, or the comments on it
function outline.text(pieces)
    local texts = {}
    for index, piece in ipairs(pieces) do
        piece.is_dropped = piece.is_dropped
            or (piece.kind == "comment" and is_orphan(pieces, index))
            or (piece.kind == "heading" and is_idle_heading(pieces, index))
        if piece.inherited and piece.inherited.is_dropped then
            local own = piece.comment and table.remove(texts):gsub("^/%*", "\n *") or " */"
            texts[#texts + 1] = piece.inherited.text:gsub("%s*%*/$", "") .. own
        end
        if not piece.is_dropped and (piece.text ~= "" or (texts[#texts] or "") ~= "") then
            texts[#texts + 1] = piece.text
        end
    end
    texts[#texts] = texts[#texts] ~= "" and texts[#texts] or nil
    return table.concat(texts, "\n") .. "\n"
end

---@param pieces Piece[]
---@return string # with blank lines for what is dropped
function outline.numbered_text(pieces)
    local texts = {}
    for index, piece in ipairs(pieces) do
        texts[index] = not piece.is_dropped and piece.text
            or piece.text:gsub("[^\n]+", function(line)
                return line:match("^%s*#line.*") or ""
            end)
    end
    return table.concat(texts, "\n") .. "\n"
end

return outline
