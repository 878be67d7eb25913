-- The templates' C as tokens that keep their spacing and comments, so that what is not changed
-- prints as it was written. A pair of brackets is one token.

local tree = {}

---@class Twig
---@field text string for a pair of brackets, the opening one
---@field space string the blanks and comments before it
---@field note? string a comment after it on its line
---@field inner? Twig[] between the brackets
---@field closer? string the closing one, with the space before it

local OPENERS = { ["("] = true, ["["] = true, ["{"] = true }
local CLOSERS = { [")"] = true, ["]"] = true, ["}"] = true }
local LONE_MARKS = {}
for mark in ("()[]{};,."):gmatch(".") do
    LONE_MARKS[mark] = mark
end
local OPERATORS = {}
local LONG_OPERATORS = "-> ++ -- && || << >> <= >= == != += -= *= /= %= &= |= ^= <<= >>="
for operator in LONG_OPERATORS:gmatch("%S+") do
    OPERATORS[operator] = true
end

---@param text string
---@param at integer of a quote
---@return integer # of the one that closes it, or the end of the text
function tree.end_of_literal(text, at)
    local stops = "[\\" .. text:sub(at, at) .. "]"
    local stop = text:find(stops, at + 1)
    while stop and text:sub(stop, stop) == "\\" do
        stop = text:find(stops, stop + 2)
    end
    return stop or #text
end

---@param text string
---@param at integer
---@return string # the comment, literal or operator that starts there
local function mark_at(text, at)
    local pair = text:sub(at, at + 1)
    if pair == "/*" or pair == "//" then
        return text:match(pair == "/*" and "^/%*.-%*/" or "^[^\n]*", at)
    elseif pair:find("^[\"']") then
        return text:sub(at, tree.end_of_literal(text, at))
    elseif OPERATORS[pair] then
        return OPERATORS[text:sub(at, at + 2)] and text:sub(at, at + 2) or pair
    end
    return text:sub(at, at)
end

---@param text string with balanced brackets, and no directive
---@return Twig[]
function tree.parse(text)
    local list, outer, space, at = {}, {}, "", 1
    while at <= #text do
        local blanks, word, mark = text:match("^(%s*)([a-z_A-Z0-9]*)(.?)", at)
        local is_mark = word == ""
        word = is_mark and (LONE_MARKS[mark] or mark_at(text, at + #blanks)) or word
        at, space = at + #blanks + #word, space .. blanks
        local is_comment = is_mark and mark == "/" and word:find("^/[*/]")
        if is_comment and list[1] and not space:find("\n") then
            list[#list].note, space = space .. word, ""
        elseif is_comment then
            space = space .. word
        elseif CLOSERS[word] then
            list = table.remove(outer)
            list[#list].closer, space = space .. word, ""
        else
            local twig = { text = word, space = space }
            list[#list + 1], space = twig, ""
            if OPENERS[word] then
                outer[#outer + 1], twig.inner = list, {}
                list = twig.inner
            end
        end
    end
    return list
end

---@param twigs Twig[]
---@param pieces string[] appended to
---@param count integer how many it has
---@param is_bare? boolean with no comment, and one blank for any space
---@return integer count
local function gather(twigs, pieces, count, is_bare)
    for index = 1, #twigs do
        local twig = twigs[index]
        pieces[count + 1] = is_bare and twig.space ~= "" and " " or twig.space
        pieces[count + 2], count = twig.text, count + 2
        if twig.inner then
            count = gather(twig.inner, pieces, count, is_bare) + 1
            pieces[count] = is_bare and twig.closer:sub(-1) or twig.closer
        end
        if twig.note and not is_bare then
            pieces[count + 1], count = twig.note, count + 1
        end
    end
    return count
end

---Used again and again, so that it need not grow each time.
---@type string[]
local buffer = {}

---@param twigs Twig[]
---@return string
function tree.text(twigs)
    return table.concat(buffer, "", 1, gather(twigs, buffer, 0))
end

---@param twigs Twig[]
---@return string # on one line, with no comment
function tree.code(twigs)
    return table.concat(buffer, "", 2, gather(twigs, buffer, 0, true))
end

---@param twigs Twig[]
---@param first integer
---@param last? integer
---@return Twig[]
function tree.slice(twigs, first, last)
    return table.move(twigs, first, last or #twigs, 1, {})
end

---@param ... Twig[]
---@return Twig[]
function tree.join(...)
    local joined, lists = {}, { ... }
    for index = 1, #lists do
        local twigs = lists[index]
        table.move(twigs, 1, #twigs, #joined + 1, joined)
    end
    return joined
end

---@param twigs Twig[] changed
---@param space string
---@return Twig[] twigs
function tree.after(twigs, space)
    twigs[1].space = space
    return twigs
end

---Changes or drops each of the parts between the separators.
---@param twigs Twig[]
---@param separator string
---@param change fun(part: Twig[], position: integer): Twig[]?
---@return Twig[]
function tree.map(twigs, separator, change)
    local result, first, position, kept = {}, 1, 1, 0
    local space = twigs[1] and twigs[1].space
    for index = 1, #twigs + 1 do
        if index > #twigs or twigs[index].text == separator then
            local part = change(tree.slice(twigs, first, index - 1), position)
            if part then
                result[#result + 1] = kept > 0 and twigs[first - 1] or nil
                table.move(part, 1, #part, #result + 1, result)
                kept = kept + 1
            end
            first, position = index + 1, position + 1
        end
    end
    return result[1] and tree.after(result, space) or result
end

---Takes out the line breaks, which suited a longer text. Those beside a comment stay.
---@param twigs Twig[] changed
---@param is_inner? boolean
function tree.unwrap(twigs, is_inner)
    for index, twig in ipairs(twigs) do
        local follows_note = index > 1 and twigs[index - 1].note
        if (index > 1 or is_inner) and twig.space:find("^\n *$") and not follows_note then
            twig.space = index > 1 and " " or ""
        end
        if twig.inner and not twig.closer:find("\n") then
            tree.unwrap(twig.inner, true)
        end
    end
end

return tree
