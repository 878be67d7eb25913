-- Where a statement ends, and how one is laid out.

local tree = require("prune.tree")

local blocks = {}

---@alias Statement Twig[]

blocks.LOOPS = { ["for"] = true, ["while"] = true, switch = true }
blocks.JUMPS = { ["return"] = true, ["break"] = true, continue = true, ["goto"] = true }

---@param twigs Twig[]
---@param index integer
---@return boolean
function blocks.is_label(twigs, index)
    return twigs[index].text == "case" or (twigs[index + 1] or {}).text == ":"
end

---@param twigs Twig[]
---@param index integer of a statement's first token
---@return integer # of its last
function blocks.end_of(twigs, index)
    local word = twigs[index].text
    if word == "{" then
        return index
    elseif word == "if" then
        local last = blocks.end_of(twigs, index + 2)
        return (twigs[last + 1] or {}).text == "else" and blocks.end_of(twigs, last + 2) or last
    elseif blocks.LOOPS[word] then
        return blocks.end_of(twigs, index + 2)
    elseif word == "do" then
        return blocks.end_of(twigs, index + 1) + 3
    end
    local stop = blocks.is_label(twigs, index) and ":" or ";"
    while twigs[index].text ~= stop do
        index = index + 1
    end
    return index
end

---@param twigs Twig[]
---@return Statement[]
function blocks.split(twigs)
    local list, index = {}, 1
    while twigs[index] do
        local last = blocks.end_of(twigs, index)
        list[#list + 1], index = tree.slice(twigs, index, last), last + 1
    end
    return list
end

---@param twigs Twig[] changed
function blocks.outdent(twigs)
    for _, twig in ipairs(twigs) do
        twig.space = twig.space:gsub("\n    ", "\n")
        if twig.inner then
            twig.closer = twig.closer:gsub("\n    ", "\n")
            blocks.outdent(twig.inner)
        end
    end
end

---@param keyword Twig
---@return Statement
function blocks.empty_body(keyword)
    return tree.parse((" {\n%s}"):format(keyword.space:match("[^\n]*$")))
end

---@param body Statement
---@param keyword Twig that it follows
---@return Statement # without its braces, if they hold one plain statement on one line
function blocks.unbraced(body, keyword)
    local inner = body[1].text == "{" and body[1].inner or {}
    local text = tree.text(inner)
    local is_plain = text:find("^\n[^\n{]*$") and blocks.end_of(inner, 1) == #inner
    return is_plain and keyword.space:find("\n") and not text:find("^%s*if ") and inner or body
end

return blocks
