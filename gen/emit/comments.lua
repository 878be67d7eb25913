-- Takes out of the comments each sentence that names something which the pool lacks.

local comments = {}

---@param text string
---@param is_lacking fun(word: string): boolean?
---@return boolean
local function names_any(text, is_lacking)
    for word in (text:find("_", 1, true) and text or ""):gmatch("[%w_]+") do
        if is_lacking(word) then
            return true
        end
    end
    return false
end

---@param paragraph string
---@param is_lacking fun(word: string): boolean?
---@return string # on one line, if it has lost anything
local function without(paragraph, is_lacking)
    if not names_any(paragraph, is_lacking) then
        return paragraph
    end
    local kept = {}
    for sentence in (paragraph:gsub("%s*\n *%*", ""):gsub("%.?%s*$", ". ", 1)):gmatch("(.-%.) ") do
        kept[#kept + 1] = not names_any(sentence, is_lacking) and sentence or nil
    end
    return table.concat(kept, " ")
end

---@param text string C
---@param is_lacking fun(word: string): boolean?
---@return string
function comments.unmention(text, is_lacking)
    local shorter = text:gsub("/%* (.-)%s%*/", function(comment)
        if not names_any(comment, is_lacking) then
            return nil
        end
        local kept = {}
        for paragraph in (comment .. "\n *\n * "):gmatch("(.-)\n %*\n %* ") do
            local rest = without(paragraph, is_lacking)
            kept[#kept + 1] = rest ~= "" and rest or nil
        end
        return kept[1] and ("/* %s */"):format(table.concat(kept, "\n *\n * ")) or "\0"
    end)
    return shorter:find("\0", 1, true) and shorter:gsub("\n\n\0\n\n", "\n\n"):gsub("\n? *\0", "")
        or shorter
end

return comments
