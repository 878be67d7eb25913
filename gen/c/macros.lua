-- Takes out the macros with which a library's header wraps and decorates a prototype.
--
-- poolgen does not read the header, so it goes by position and by name. A word is taken out only
-- where plain C has no room for it, and only if it cannot be the type or a part of it.

local ctokens = require("c.tokens")
local ctype = require("c.types")
local declaration = require("c.declaration")
local reserved = require("c.reserved")
local spelling = require("spelling")

local macros = {}

---A word with its bracketed arguments if it has any, a group in brackets, or any other token.
---@class Item
---@field head string its first token
---@field text string
---@field at integer where it starts
---@field arguments? integer where its ( is
---@field gone? boolean

-- Patterns for a name with no lower-case letter.
local DECORATIONS = spelling.set([[
    API$ APIENTRY$ CALL$ CALLBACK$ DECL$ DECLSPEC$ DLL$ EXPORTV?A?$ EXTERN$ EXTERN_C$ IMPORT$
    PUBLIC$ INTERNAL$ EXPERIMENTAL$ VISIBLE$ INLINE$ NORETURN$ NODISCARD$ UNUSED$ UNUSED_RESULT$
    NONNULL$ NULLABLE$ RESTRICT$ AVAILABLE_ DEPRECATED ATTRIBUTE_ _GNUC_ ^FAR$ ^IN$ ^OUT$
]])
local LOWER_CASE_DECORATIONS =
    spelling.set("_o?wur$ _unused$ _noreturn$ _inline$ ^__%l*call$ ^__cdecl$")
-- What a macro that changes the type is likely to be called.
local PARTS_OF_TYPES =
    spelling.set("CONST VOLATILE SIGNED LONG SHORT COMPLEX ATOMIC PTR POINTER STAR")
-- As in `API(int) f(void)` and `EXPORT(int, f, (void))`.
local WRAPPERS = spelling.set("API PUBLIC EXPORT EXTERN DECLARE FUNCTION")
-- As in `int f OF((void))`, for compilers from before prototypes.
local PARAMETER_WRAPPERS = spelling.set("OF ON Z_ARG __P PARAMS ARGS PROTO _ANSI_ARGS_")

---@param word string
---@param patterns table<string, true>
---@return boolean
local function matches(word, patterns)
    for pattern in pairs(patterns) do
        if word:find(pattern) then
            return true
        end
    end
    return false
end

---@param word string
---@return boolean
local function is_decoration(word)
    return matches(word, word:find("%l") and LOWER_CASE_DECORATIONS or DECORATIONS)
end

---@param word string
---@return boolean # whether it is certainly a type, or starts one
local function is_type(word)
    return (ctype.BASIC_WORDS[word] and word ~= "complex")
        or word == "_Bool"
        or declaration.TAGS[word] ~= nil
end

---@param item Item
---@return boolean # whether it is a type's name, a declared name or a macro
local function is_open_word(item)
    local word = item.head
    return ctokens.is_word(word)
        and not (is_type(word) or word == "complex" or declaration.is_understood(word))
end

---@param tokens Tokens
---@param first integer
---@param last integer
---@return Item[]
local function items_of(tokens, first, last)
    local items, at = {}, first
    while at <= last do
        -- Neither `T (*pointer)` nor `T (name)(void)` is a call of T.
        local is_call = ctokens.is_word(tokens[at])
            and tokens[at + 1] == "("
            and tokens[at + 2] ~= "*"
            and tokens[tokens.closer[at + 1] + 1] ~= "("
        local arguments = is_call and at + 1 or nil
        local stop = tokens.closer[arguments or at] or at
        if declaration.TAGS[tokens[at]] and ctokens.is_word(tokens[at + 1]) then
            stop = at + 1
        end
        local text = ctokens.join(tokens, at, stop)
        table.insert(items, { head = tokens[at], text = text, at = at, arguments = arguments })
        at = stop + 1
    end
    return items
end

---@param tokens Tokens
---@param opener integer
---@return Item[][] # what is between the commas of that bracket
local function arguments_of(tokens, opener)
    local arguments = { {} }
    for _, item in ipairs(items_of(tokens, opener + 1, tokens.closer[opener] - 1)) do
        if item.head == "," then
            table.insert(arguments, {})
        else
            table.insert(arguments[#arguments], item)
        end
    end
    return arguments
end

---@param items Item[]
---@param first? integer
---@param last? integer
---@return string
local function text_of(items, first, last)
    local texts = {}
    for i = first or 1, last or #items do
        texts[#texts + 1] = not items[i].gone and items[i].text or nil
    end
    return table.concat(texts, " ")
end

---@param words Item[] a run of open words
---@param room integer how many of them plain C would have
---@param is_macro fun(item: Item): boolean
---@return Item[] # those that stay
local function thin(words, room, is_macro)
    local kept = {}
    for _, word in ipairs(words) do
        kept[#kept + 1] = not is_macro(word) and word or nil
    end
    if #words <= room then
        return words
    end
    for _, word in ipairs(words) do
        word.gone = #kept == room and is_macro(word)
    end
    return kept
end

---Calls `visit` for each run of open words between a declaration's type keywords and stars.
---@param items Item[]
---@param visit fun(words: Item[], holds_type: boolean, is_last: boolean)
local function each_run(items, visit)
    local words, needs_type = {}, true
    for _, item in ipairs(items) do
        needs_type = needs_type and not is_type(item.head)
    end
    for _, item in ipairs(items) do
        if is_open_word(item) then
            table.insert(words, item)
        elseif is_type(item.head) or item.head == "*" then
            visit(words, needs_type, false)
            words, needs_type = {}, false
        end
    end
    visit(words, needs_type, true)
end

---In front of what is certainly the type, most words in capitals can only be decoration.
---@param type Item?
---@return fun(item: Item): boolean
local function macros_around(type)
    return function(item)
        local word, is_in_front = item.head, type ~= nil and item.at < type.at
        return is_decoration(word)
            or (is_in_front and not word:find("%l") and not matches(word, PARTS_OF_TYPES))
    end
end

---@param tokens Tokens
---@param words Item[] before the function's name or the first star, one of which is the type
local function find_type_among(tokens, words)
    local last = words[#words]
    local wraps = last.arguments
        and not last.head:find("DEPRECATED")
        and matches(last.head, WRAPPERS)
    local standard = nil
    for _, word in ipairs(words) do
        standard = word.head:find("^%l.*_t$") and word or standard
    end
    local kept = thin(words, 1, macros_around(standard))
    if wraps and #kept == 0 then
        kept = thin(words, 1, function(word)
            return word ~= last
        end)
    end
    if wraps and #kept == 1 and kept[1] == last then
        last.text = ctokens.join(tokens, last.arguments + 1, tokens.closer[last.arguments] - 1)
    elseif #kept ~= 1 then
        local rivals = #kept > 1 and kept or words
        declaration.refuse(
            "%s and %s could each be a macro or the type; take out the macro",
            spelling.shorten(rivals[1].head),
            spelling.shorten(rivals[2].head)
        )
    end
end

---@param tokens Tokens
---@param items Item[] before the function's name
local function clean_result(tokens, items)
    local keyword = nil
    for _, item in ipairs(items) do
        keyword = keyword or (is_type(item.head) and item or nil)
    end
    each_run(items, function(words, holds_type)
        local doubtful = not holds_type and thin(words, 0, macros_around(keyword))[1]
        if holds_type and words[1] then
            find_type_among(tokens, words)
        elseif doubtful then
            declaration.refuse(
                "%s could be a macro or part of the type; take it out, or write what it stands for",
                spelling.shorten(doubtful.head)
            )
        end
    end)
end

---@param tokens Tokens
---@param opener integer
---@return string # with its brackets
local function clean_parameters(tokens, opener)
    local parameters = {}
    for i, items in ipairs(arguments_of(tokens, opener)) do
        each_run(items, function(words, holds_type, holds_name)
            thin(words, (holds_type and 1 or 0) + (holds_name and 1 or 0), macros_around(nil))
        end)
        parameters[i] = text_of(items)
    end
    return "(" .. table.concat(parameters, ", ") .. ")"
end

---Tells the macro in `API DEPRECATED(3) int f(void)` from the name in `int API_RUN(void) COLD(3)`.
---@param items Item[]
---@param at integer of a word with arguments
---@return boolean
local function precedes_name(items, at)
    local word = items[at].head
    local is_certain = word:find("DEPRECATED") or declaration.is_type_macro(word)
    local is_likely = is_decoration(word) or matches(word, WRAPPERS)
    for i = at + 1, #items do
        local later = items[i].arguments and items[i].head or "_"
        local may_be_name = not (
            later:find("^_")
            or reserved.KEYWORDS[later]
            or is_decoration(later)
        )
        if may_be_name and (is_certain or (is_likely and later:find("%l"))) then
            return true
        end
    end
    return false
end

---@param tokens Tokens
---@param items Item[]
---@return integer? first the item that the function's name is in
---@return integer? last the one that its parameters are in
---@return string? name
---@return integer? opener of the parameters
local function find_name(tokens, items)
    local follows_type = false
    for i, item in ipairs(items) do
        local open, word, next = item.arguments, item.head, items[i + 1]
        if word == "(" and tokens[item.at + 1] == "*" then
            declaration.refuse("its return type needs a typedef, in an included header")
        elseif word == "(" and next and next.head == "(" then
            return i, i + 1, item.text, next.at
        elseif open and PARAMETER_WRAPPERS[word] and tokens[open + 1] == "(" and i > 1 then
            return i - 1, i, items[i - 1].text, open + 1
        elseif open and is_open_word(item) and follows_type then
            if not precedes_name(items, i) then
                return i, i, word, open
            end
        end
        follows_type = follows_type or is_type(word) or is_open_word(item)
    end
end

---Reads `EXPORT(7, int, name, (int n), ...)`.
---@param tokens Tokens
---@return string? # the prototype inside
local function unwrap(tokens)
    local closer = tokens[2] == "(" and tokens.closer[2]
    if not closer or (tokens[closer + 1] or ";") ~= ";" or not matches(tokens[1], WRAPPERS) then
        return nil
    end
    local arguments = arguments_of(tokens, 2)
    for i = 3, #arguments do
        local type, name, parameters = table.unpack(arguments, i - 2, i)
        if #name == 1 and #parameters == 1 and parameters[1].head == "(" then
            local rest = ctokens.join(tokens, closer + 1, #tokens)
            return table.concat({ text_of(type), name[1].text, parameters[1].text, rest }, " ")
        end
    end
end

---Raises a Refusal where a word could be either a macro or the type.
---@param tokens Tokens
---@return Tokens # the same, if it cannot tell where the function's name is
function macros.strip(tokens)
    local inner = unwrap(tokens)
    tokens = inner and assert(ctokens.split(inner)) or tokens
    local items = items_of(tokens, 1, #tokens)
    local first, last, name, opener = find_name(tokens, items)
    if not (first and last and opener) then
        return tokens
    end
    local result = table.move(items, 1, first - 1, 1, {})
    clean_result(tokens, result)
    local parts =
        { text_of(result), name, clean_parameters(tokens, opener), text_of(items, last + 1) }
    return assert(ctokens.split(table.concat(parts, " ")))
end

return macros
