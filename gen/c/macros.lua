-- Takes out the macros with which a library's header wraps and decorates a prototype.
--
-- poolgen does not read the header, so it goes by position and by name. A word is taken out only
-- where plain C has no room for it, and only if it cannot be the type or a part of it.

local citems = require("c.items")
local ctokens = require("c.tokens")
local ctype = require("c.types")
local declaration = require("c.declaration")
local reserved = require("c.reserved")
local spelling = require("spelling")

local macros = {}

-- Patterns for a name with no lower-case letter.
local DECORATIONS = spelling.set([[
    API$ APIENTRY$ CALL$ CALLBACK$ DECL$ DECLSPEC$ DLL$ EXPORTV?A?$ EXTERN$ EXTERN_C$ IMPORT$
    PUBLIC$ INTERNAL$ EXPERIMENTAL$ VISIBLE$ INLINE$ NORETURN$ NODISCARD$ UNUSED$ UNUSED_RESULT$
    NONNULL$ NULLABLE$ RESTRICT$ AVAILABLE_ DEPRECATED ATTRIBUTE_ _GNUC_ ^FAR$ ^IN$ ^OUT$
]])
local LOWER_CASE_DECORATIONS = spelling.set([[
    _o?wur$ _unused$ _noreturn$ _inline$ ^__%l*call$ ^__cdecl$ ^_In_ ^_Inout_ ^_Out_ ^_Outptr_
]])
-- What a macro that changes the type is likely to be called.
local PARTS_OF_TYPES =
    spelling.set("CONST VOLATILE SIGNED LONG SHORT COMPLEX ATOMIC PTR POINTER STAR")
-- As in `API(int) f(void)` and `EXPORT(int, f, (void))`.
local WRAPPERS = spelling.set("API PUBLIC EXPORT EXTERN DECLARE FUNCTION")
-- As in `int f OF((void))`, for compilers from before prototypes.
local PARAMETER_WRAPPERS = spelling.set("OF ON Z_ARG __P PARAMS ARGS PROTO _ANSI_ARGS_")
local MOST_NAMED = 4 -- words in one message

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

---@type table<string, boolean>
local verdicts = {}

---@param word string
---@return boolean
local function is_decoration(word)
    if verdicts[word] == nil then
        verdicts[word] = matches(word, word:find("%l") and LOWER_CASE_DECORATIONS or DECORATIONS)
    end
    return verdicts[word]
end

---What counts as decoration only beside a type that is certain, since PTHREAD_ATTR_T is a type.
---@param item Item
---@return boolean
local function is_attribute(item)
    local is_likely = item.holds == "values" or item.head:find("%f[%w]ATTRS?%f[%W]") ~= nil
    return is_likely and not matches(item.head, PARTS_OF_TYPES)
end

---@param words Item[] a run of open words
---@param room integer how many of them plain C would have
---@param is_macro fun(item: Item): boolean
---@return Item[] # those that stay, or if they are more than `room`, those in doubt
local function thin(words, room, is_macro)
    if #words <= room then
        return words
    end
    local kept = {}
    for _, word in ipairs(words) do
        kept[#kept + 1] = not is_macro(word) and word or nil
    end
    for _, word in ipairs(words) do
        word.gone = #kept == room and is_macro(word)
    end
    return #kept < room and words or kept
end

---Calls `visit` for each run of open words between a declaration's type keywords and stars.
---@param items Item[]
---@param visit fun(words: Item[], holds_type: boolean, is_last: boolean)
local function each_run(items, visit)
    local words, needs_type = {}, true
    for _, item in ipairs(items) do
        needs_type = needs_type and not item.is_type
    end
    for _, item in ipairs(items) do
        if item.is_open then
            table.insert(words, item)
        elseif item.is_type or item.head == "*" then
            if words[1] then
                visit(words, needs_type, false)
                words = {}
            end
            needs_type = false
        end
    end
    if words[1] then
        visit(words, needs_type, true)
    end
end

---@param item Item
---@return boolean
local function is_named_as_macro(item)
    return is_decoration(item.head)
end

---In front of what is certainly the type, most words in capitals can only be decoration.
---@param type Item? nil if it is not among the words
---@return fun(item: Item): boolean
local function macros_around(type)
    return function(item)
        local word, is_in_front = item.head, type ~= nil and item.at < type.at
        local is_macro = (is_in_front and not word:find("%l") and not matches(word, PARTS_OF_TYPES))
            or is_decoration(word)
            or is_attribute(item)
        return is_macro and item ~= type
    end
end

---@param item Item
---@return boolean # whether it could be the `API(int)` of `API(int) f(void)`
local function may_wrap_type(item)
    return (item.holds == "types" or item.holds == "names")
        and not item.head:find("DEPRECATED")
        and matches(item.head, WRAPPERS)
end

---@param words Item[]
---@return Item? # one that is certainly the type, or wraps it
local function certain_type(words)
    for i = #words, 1, -1 do
        local word = words[i]
        local is_wrapper = word.holds == "types" and may_wrap_type(word)
        if is_wrapper or word.head:find("^%l.*_t$") or ctype.means_void(word.head) then
            return word
        end
    end
end

---@param words Item[]
---@return Item? # the last that could hold the type, if only macros with values follow it
local function last_wrapper(words)
    local i = #words
    while i > 1 and words[i].holds == "values" do
        i = i - 1
    end
    return may_wrap_type(words[i]) and words[i] or nil
end

---@param words Item[] before the function's name or the first star
---@return Item # the one that is the type, or wraps it
local function find_type_among(words)
    local certain = certain_type(words)
    local kept = thin(words, 1, certain and macros_around(certain) or is_named_as_macro)
    local wrapper = not certain and (#kept > 1 or kept[1].holds == "values") and last_wrapper(words)
    if wrapper then
        kept = thin(words, 1, function(word)
            return word ~= wrapper and (word.at > wrapper.at or is_named_as_macro(word))
        end)
    end
    local type = kept[1]
    if #kept > 1 then
        declaration.refuse(
            "%s and %s could each be a macro or the type; take out the macro",
            spelling.shorten(type.head),
            spelling.shorten(kept[2].head)
        )
    elseif type.arguments and not (may_wrap_type(type) or declaration.is_type_macro(type.head)) then
        declaration.refuse(
            "%s is a macro in the place of the type; write the type that it stands for",
            spelling.shorten(type.head)
        )
    end
    return type
end

---@param tokens Tokens
---@param items Item[] before the function's name
local function clean_result(tokens, items)
    local keyword = nil
    for _, item in ipairs(items) do
        keyword = keyword or (item.is_type and item or nil)
    end
    local is_macro = macros_around(keyword)
    each_run(items, function(words, holds_type)
        local doubtful = not holds_type and thin(words, 0, is_macro)[1]
        if holds_type then
            local type = find_type_among(words)
            if may_wrap_type(type) then
                local inner =
                    citems.between(tokens, type.arguments + 1, tokens.closer[type.arguments] - 1)
                clean_result(tokens, inner)
                type.text = citems.text(inner)
            end
        elseif doubtful then
            declaration.refuse(
                "%s could be a macro or part of the type; take it out, or write what it stands for",
                spelling.shorten(doubtful.head)
            )
        end
    end)
end

---@param items Item[]
---@return boolean
local function is_cpp(items)
    for _, item in ipairs(items) do
        if declaration.CPP_MARKS[item.head] then
            return true
        end
    end
    return false
end

---@param words Item[] at least one of which is too many
---@param position integer of the parameter
local function refuse_surplus(words, position)
    local names = {}
    for i = 1, math.min(#words, MOST_NAMED) do
        names[i] = spelling.shorten(words[i].head)
    end
    local last = table.remove(names)
    declaration.refuse(
        "%s has no place in parameter %d; add a missing comma, or if it is a macro, take that out "
            .. "or write what it stands for",
        #names > 0 and ("one of %s and %s"):format(table.concat(names, ", "), last) or last,
        position
    )
end

---@param tokens Tokens
---@param opener integer
---@return string # with its brackets
local function clean_parameters(tokens, opener)
    local arguments, parameters = citems.arguments(tokens, opener), {}
    declaration.check_count(#arguments)
    for i, items in ipairs(arguments) do
        each_run(items, function(words, holds_type, holds_name)
            local room = (holds_type and 1 or 0) + (holds_name and 1 or 0)
            local kept = thin(words, room, is_named_as_macro)
            if #kept > room and not is_cpp(items) then
                refuse_surplus(kept, i)
            end
        end)
        parameters[i] = citems.text(items)
    end
    return "(" .. table.concat(parameters, ", ") .. ")"
end

---Where the last words with arguments are that could be the function's name; 0 if there is none.
---@class LastNames
---@field any integer
---@field lower_case integer of those with a lower-case letter
---@field with_types integer of those whose arguments are types as well

---@param items Item[]
---@return LastNames
local function last_names(items)
    local last = { any = 0, lower_case = 0, with_types = 0 }
    for _, item in ipairs(items) do
        local word = item.head
        local may_be_name = item.arguments
            and item.holds ~= "values"
            and not (word:find("^_") or reserved.KEYWORDS[word] or is_decoration(word))
        if may_be_name then
            last.any = item.at
        end
        if may_be_name and word:find("%l") then
            last.lower_case = item.at
            last.with_types = item.holds == "types" and item.at or last.with_types
        end
    end
    return last
end

---Tells the macro in `API DEPRECATED(3) int f(void)` from the name in `int API_RUN(void) COLD(3)`.
---@param item Item a word with arguments
---@param last LastNames
---@return boolean
local function precedes_name(item, last)
    local word = item.head
    if item.holds == "values" or word:find("DEPRECATED") or declaration.is_type_macro(word) then
        return item.at < last.any
    elseif is_decoration(word) or matches(word, WRAPPERS) then
        return item.at < last.lower_case
    end
    return item.holds == "names" and not word:find("%l") and item.at < last.with_types
end

---@param tokens Tokens
---@param items Item[]
---@return integer? first the item that the function's name is in
---@return integer? last the one that its parameters are in
---@return string? name
---@return integer? opener of the parameters
local function find_name(tokens, items)
    local follows_type, last = false, last_names(items)
    for i, item in ipairs(items) do
        local open, word, next = item.arguments, item.head, items[i + 1]
        if word == "(" and tokens[item.at + 1] == "*" then
            declaration.refuse("its return type needs a typedef, in an included header")
        elseif word == "(" and next and next.head == "(" then
            return i, i + 1, item.text, next.at
        elseif open and PARAMETER_WRAPPERS[word] and tokens[open + 1] == "(" and i > 1 then
            return i - 1, i, items[i - 1].text, open + 1
        elseif open and item.is_open and follows_type then
            if not precedes_name(item, last) then
                return i, i, word, open
            end
        end
        follows_type = follows_type or item.is_type or item.is_open
    end
end

---A word after the parameters is an attribute, unless it has what could be parameters too.
---@param name string
---@param tail Item[]
local function check_tail(name, tail)
    for _, item in ipairs(tail) do
        local word = item.head
        if reserved.KEYWORDS[word] or word == ";" then
            return
        end
        local is_rival = (item.holds == "types" and word:find("^%a") and word:find("%l"))
            or (item.holds == "names" and word:find("^%l") and not name:find("%l"))
        if is_rival then
            declaration.refuse(
                "%s and %s could each be the function; keep one prototype, or take out the macro",
                spelling.shorten(name),
                spelling.shorten(word)
            )
        end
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
    local arguments = citems.arguments(tokens, 2)
    for i = 3, #arguments do
        local type, name, parameters = table.unpack(arguments, i - 2, i)
        if #name == 1 and #parameters == 1 and parameters[1].head == "(" then
            local rest = ctokens.join(tokens, closer + 1, #tokens)
            return table.concat({ citems.text(type), name[1].text, parameters[1].text, rest }, " ")
        end
    end
end

---Raises a Refusal where a word could be either a macro or the type.
---@param tokens Tokens
---@return Tokens # the same, if it cannot tell where the function's name is
function macros.strip(tokens)
    local inner = unwrap(tokens)
    tokens = inner and assert(ctokens.split(inner)) or tokens
    local items = citems.between(tokens, 1, #tokens)
    local first, last, name, opener = find_name(tokens, items)
    if not (first and last and name and opener) then
        return tokens
    end
    local result = table.move(items, 1, first - 1, 1, {})
    local tail = table.move(items, last + 1, #items, 1, {})
    check_tail(name, tail)
    clean_result(tokens, result)
    local parts = { citems.text(result), name, clean_parameters(tokens, opener), citems.text(tail) }
    return assert(ctokens.split(table.concat(parts, " ")))
end

return macros
