-- Reads a C prototype as people copy it from a header.

local ctokens = require("c.tokens")
local ctype = require("c.types")
local declaration = require("c.declaration")
local macros = require("c.macros")
local reserved = require("c.reserved")
local spelling = require("spelling")

local peek, take, refuse = declaration.peek, declaration.take, declaration.refuse

local prototype = {}

local MAX_BYTES = 16384
local NOT_ASSIGNABLE = spelling.set("va_list __gnuc_va_list jmp_buf sigjmp_buf")
local EXCEPTION_WORDS = spelling.set("noexcept throw")
local EXAMPLE = '"int resize(char *path, int width)"'

---@class Parameter
---@field name string
---@field declaration string as in a prototype: "const char *const path", "int grid[4][4]"
---@field type string assignable, with no name: "const char *", "int (*)[4]"
---@field member string assignable, for a struct: "const char *path", "int (*grid)[4]"

---@class Prototype
---@field name string
---@field result? string
---@field parameters Parameter[]
---@field tags string[]
---@field types CType[] of the result, then of each parameter
---@field signature string the parameters' types, to compare with another function's

---@param type CType
---@return boolean
local function is_void(type)
    return #type.derivations == 0 and ctype.means_void(type.base)
end

---@param token string
local function refuse_stray(token)
    if declaration.CPP_MARKS[token] then
        refuse("%s belongs to C++; write a plain C prototype", token)
    elseif token == "*" or ctokens.is_word(token) then
        refuse(
            "%s is unexpected; add a missing comma, or if a word near it is a macro, take that out",
            spelling.show(token)
        )
    end
    refuse("%s is unexpected; write a prototype such as %s", spelling.show(token), EXAMPLE)
end

---@param cursor Cursor after the return type
---@return string
local function read_name(cursor)
    local first, second = peek(cursor), peek(cursor, 1)
    -- Headers put a name in brackets to keep a macro from expanding.
    local bracketed = first == "(" and peek(cursor, 2) == ")"
    local name = bracketed and second or first
    take(cursor)
    if not ctokens.is_word(name) or peek(cursor) ~= "(" then
        refuse("it needs a return type, a name and parameters, as in %s", EXAMPLE)
    end
    return name
end

---@param cursor Cursor at the (
---@return CType[] types
---@return table<integer, string> names where given
local function read_parameters(cursor)
    local closer = cursor.tokens.closer[cursor.at]
    local types, names = {}, {}
    cursor.at = cursor.at + 1
    while cursor.at < closer or (cursor.at == closer and #types > 0) do
        if peek(cursor) == "." then
            refuse("a task cannot be variadic; wrap it in a function with fixed parameters")
        end
        declaration.check_count(#types + 1)
        local type = declaration.read_base(cursor)
        table.insert(types, type)
        names[#types] = declaration.read_declarator(cursor, type.derivations, #types)
        if cursor.at < closer and peek(cursor) ~= "," then
            refuse_stray(peek(cursor))
        end
        cursor.at = cursor.at + 1
    end
    cursor.at = closer + 1
    if #types == 1 and is_void(types[1]) and not names[1] then
        return {}, {}
    end
    return types, names
end

---@param token string after the parameters
---@return boolean
local function is_attribute(token)
    local is_keyword = reserved.KEYWORDS[token] and not EXCEPTION_WORDS[token]
    return ctokens.is_word(token) and not is_keyword
end

---Passes the attributes after the parameters, which are often macros such as `__nonnull ((1))`.
---@param cursor Cursor
local function read_tail(cursor)
    declaration.skip_noise(cursor)
    while is_attribute(peek(cursor)) or peek(cursor) == "asm" do
        local word = take(cursor)
        if word == "asm" or word:find("^__asm") then
            refuse("an asm label would be lost; take it out, and set declare = false")
        elseif peek(cursor) == "(" then
            take(cursor)
        end
        declaration.skip_noise(cursor)
    end
    while peek(cursor) == ";" do
        take(cursor)
    end
    if peek(cursor) ~= "" then
        refuse(
            "%s follows the prototype; give each task one prototype, with no body",
            spelling.show(peek(cursor))
        )
    end
end

---@param names table<integer, string> filled in
---@param count integer
---@return table<string, true> # all of them
local function name_parameters(names, count)
    local used = {}
    for i = 1, count do
        if used[names[i]] then
            refuse("two parameters are called %s; rename one", names[i])
        elseif names[i] then
            used[names[i]] = true
        end
    end
    for i = 1, count do
        local name = names[i] or ("arg" .. i)
        while not names[i] and used[name] do
            name = name .. "_"
        end
        names[i], used[name] = name, true
    end
    return used
end

---C++ has no array whose size is a parameter; the outermost size does not affect the type.
---@param type CType changed
---@param name string
---@param parameter_names table<string, true>
local function drop_variable_bound(type, name, parameter_names)
    for depth, derivation in ipairs(type.derivations) do
        local variable = false
        for word in (derivation.bound or ""):gmatch("[%w_]+") do
            variable = variable or parameter_names[word] ~= nil
        end
        if variable and depth == 1 then
            derivation.bound = ""
        elseif
            variable or (derivation.bound == "" and depth > 1 and type.derivations[depth - 1].bound)
        then
            refuse("the rows of %s have no fixed size; pass a plain pointer", name)
        end
    end
end

---@param type CType
---@param name string
---@return Parameter
local function make_parameter(type, name)
    local outer = type.derivations[1]
    local innermost = type.derivations[#type.derivations]
    if type.base:lower() == "void" and (not innermost or innermost.bound) then
        refuse("%s cannot be void; did you mean void *?", name)
    elseif
        not outer and (NOT_ASSIGNABLE[type.base] or table.concat(type.qualifiers):find("_Atomic"))
    then
        refuse("%s cannot be stored by value; pass a pointer to it", name)
    end
    -- An outer `restrict` is no part of the function's type, and the header must suit C++.
    if outer and outer.qualifiers then
        local kept = {}
        for _, qualifier in ipairs(outer.qualifiers) do
            kept[#kept + 1] = qualifier ~= "__restrict" and qualifier or nil
        end
        outer.qualifiers = kept
    end
    return {
        name = name,
        declaration = ctype.declare(type, name),
        type = ctype.declare(ctype.assignable(type), ""),
        member = ctype.declare(ctype.assignable(type), name),
    }
end

---@param types CType[]
---@return string[] # those that can be declared ahead, which an enum cannot
local function tags_of(types)
    local tags, seen = {}, {}
    for _, type in ipairs(types) do
        if not seen[type.base] and (type.base:find("^struct ") or type.base:find("^union ")) then
            seen[type.base] = true
            table.insert(tags, type.base)
        end
    end
    return tags
end

---@param text string
---@return Prototype
local function parse(text)
    local tokens, problem = ctokens.split(text)
    if not tokens then
        refuse("%s", problem)
    end
    local cursor = { tokens = macros.strip(assert(tokens)), at = 1 }
    local result = declaration.read_base(cursor)
    result.derivations = declaration.read_pointers(cursor)
    local name = read_name(cursor)
    local types, names = read_parameters(cursor)
    read_tail(cursor)

    local parameter_names = name_parameters(names, #types)
    local parameters, signature = {}, {}
    for i, type in ipairs(types) do
        drop_variable_bound(type, names[i], parameter_names)
        parameters[i] = make_parameter(type, names[i])
        signature[i] = parameters[i].type
    end
    result.base = is_void(result) and "void" or result.base
    table.insert(types, 1, result)
    return {
        name = name,
        result = not is_void(result) and ctype.declare(ctype.assignable(result), "") or nil,
        parameters = parameters,
        tags = tags_of(types),
        types = types,
        signature = "(" .. (#signature > 0 and table.concat(signature, ", ") or "void") .. ")",
    }
end

---@param value any
---@return Prototype?
---@return string? complaint the rest of a sentence that starts with "task"
function prototype.read(value)
    if type(value) ~= "string" or #value > MAX_BYTES then
        local wanted = "takes a C prototype in quotes, of up to 16 KiB, such as %s, not %s"
        return nil, wanted:format(EXAMPLE, spelling.show(value))
    end
    local parsed, result = pcall(parse, value)
    if parsed then
        return result
    end
    local refusal = result --[[@as Refusal|string]]
    if type(refusal) == "string" then
        error(refusal, 0)
    end
    local shown = spelling.show((value:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", "")))
    return nil, ("%s cannot be used: %s"):format(shown, refusal.problem)
end

return prototype
