-- Words as people type them: matching without regard to case or separators, and naming them back.

local spelling = {}

local LONGEST_QUOTE = 60
-- Longer text is no key or word, and is not searched: a loop can give it to a thousand tasks.
spelling.LONGEST_WORD = 1024

---The form in which `keepAlive`, `keep_alive` and "Keep-Alive" are equal.
---@param word string
---@return string
function spelling.fold(word)
    return #word > spelling.LONGEST_WORD and word or (word:lower():gsub("[%s_%-]", ""))
end

---Edits between two words, where swapping neighbours is one edit.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
    local rows = {}
    for i = 0, #a do
        local row = { [0] = i }
        rows[i] = row
        for j = 1, #b do
            if i == 0 then
                row[j] = j
            else
                local change = a:byte(i) == b:byte(j) and 0 or 1
                row[j] = math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + change)
            end
            if i > 1 and j > 1 and a:sub(i - 1, i) == b:sub(j - 1, j):reverse() then
                row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
            end
        end
    end
    return rows[#a][#b]
end

---The candidate that `word` is most likely a slip for, if any is close.
---@param word string
---@param candidates string[]
---@return string?
function spelling.nearest(word, candidates)
    local typed = spelling.fold(word)
    local best, best_distance = nil, #typed > 4 and 3 or 2
    for _, candidate in ipairs(candidates) do
        local folded = spelling.fold(candidate)
        if math.abs(#folded - #typed) < best_distance then
            local edits = distance(typed, folded)
            if edits < best_distance then
                best, best_distance = candidate, edits
            end
        end
    end
    return best
end

---Cuts a user's text to a length that suits a message.
---@param text string
---@return string
function spelling.shorten(text)
    if #text <= LONGEST_QUOTE then
        return text
    end
    return text:sub(1, LONGEST_QUOTE):gsub("[\194-\244][\128-\191]*$", "") .. "..."
end

---Keeps a message to one line, and a user's text from driving the terminal.
---@param text string
---@return string
function spelling.printable(text)
    return (
        text:gsub(utf8.len(text) and "%c" or "[%c\128-\255]", function(byte)
            return ("\\%03d"):format(byte:byte())
        end)
    )
end

---A value as a message shows it.
---@param value any
---@return string
function spelling.show(value)
    if type(value) == "string" then
        return '"' .. spelling.shorten(value) .. '"'
    elseif type(value) == "table" or type(value) == "function" then
        return "a " .. type(value)
    end
    return tostring(value)
end

---@param words string[]
---@return string # such as: "a", "b" or "c"
function spelling.choices(words)
    return '"' .. table.concat(words, '", "', 1, #words - 1) .. '" or "' .. words[#words] .. '"'
end

---@param text string words between white space
---@return table<string, true>
function spelling.set(text)
    local set = {}
    for word in text:gmatch("%S+") do
        set[word] = true
    end
    return set
end

return spelling
