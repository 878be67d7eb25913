-- Reads the parts of a C declaration from tokens. Raises a Refusal for what a task cannot use.

local ctokens = require("c.tokens")
local ctype = require("c.types")
local expression = require("c.expression")
local reserved = require("c.reserved")
local spelling = require("spelling")

local declaration = {}

---@class Cursor
---@field tokens Tokens
---@field at integer

---@class Refusal
---@field problem string with the fix

local MAX_DERIVATIONS = 12 -- what every C compiler must accept
local MAX_PARAMETERS = 64

-- `restrict` is spelled as C++ compilers also know it.
local QUALIFIERS = {
    const = "const",
    __const = "const",
    volatile = "volatile",
    restrict = "__restrict",
    __restrict = "__restrict",
    __restrict__ = "__restrict",
    __restrict_arr = "__restrict",
    _Atomic = "_Atomic",
}
local IGNORED = spelling.set([[
    extern "C" static inline __inline __inline__ register _Noreturn noreturn __extension__
    _Nonnull _Nullable _Null_unspecified
]])
local ATTRIBUTES = spelling.set("__attribute__ __attribute __declspec")
declaration.TAGS = spelling.set("struct union enum")
declaration.CPP_MARKS = spelling.set("& = : <")

---@param word string
---@return boolean # whether it is a qualifier, an attribute or a word that is passed over
function declaration.is_understood(word)
    return (QUALIFIERS[word] or IGNORED[word] or ATTRIBUTES[word]) ~= nil
end

---@param word string
---@return boolean # whether it makes a type of its argument, as STACK_OF(X509) does
function declaration.is_type_macro(word)
    return word:find("^[%u_]+_OF$") ~= nil
end

---@param problem string a format
---@param ... any
function declaration.refuse(problem, ...)
    error({ problem = problem:format(...) })
end
local refuse = declaration.refuse

---@param parameters integer
function declaration.check_count(parameters)
    if parameters > MAX_PARAMETERS then
        refuse("a task has at most 64 parameters; gather them in a struct")
    end
end

---@param cursor Cursor
---@param ahead? integer
---@return string # "" past the end
function declaration.peek(cursor, ahead)
    return cursor.tokens[cursor.at + (ahead or 0)] or ""
end
local peek = declaration.peek

---Takes a token, or a whole group in brackets.
---@param cursor Cursor
---@return string # its first token
function declaration.take(cursor)
    local token = peek(cursor)
    cursor.at = (cursor.tokens.closer[cursor.at] or cursor.at) + 1
    return token
end
local take = declaration.take

---Passes attributes, and words that say nothing about the type.
---@param cursor Cursor
function declaration.skip_noise(cursor)
    while true do
        local token = peek(cursor)
        if ATTRIBUTES[token] and peek(cursor, 1) == "(" then
            take(cursor)
        elseif not IGNORED[token] and not (token == "[" and peek(cursor, 1) == "[") then
            return
        end
        take(cursor)
    end
end

---@param cursor Cursor
---@param qualifiers string[] added to
---@return string[] qualifiers
local function read_qualifiers(cursor, qualifiers)
    declaration.skip_noise(cursor)
    while QUALIFIERS[peek(cursor)] do
        local qualifier = QUALIFIERS[take(cursor)]
        if qualifier == "_Atomic" and peek(cursor) == "(" then
            refuse("_Atomic(T) is not supported; write _Atomic T, or use a typedef")
        elseif not table.concat(qualifiers, " "):find(qualifier, 1, true) then
            table.insert(qualifiers, qualifier)
        end
        declaration.skip_noise(cursor)
    end
    return qualifiers
end

---@param cursor Cursor
---@param what string
---@return string
local function read_type_name(cursor, what)
    local word = take(cursor)
    if not ctokens.is_word(word) or (reserved.KEYWORDS[word] and not word:find("char.*_t$")) then
        refuse(
            "expected %s, not %s; write a plain C prototype",
            what,
            word == "" and "the end" or spelling.show(word)
        )
    end
    return word
end

---@param cursor Cursor
---@return CType # with no derivations yet
function declaration.read_base(cursor)
    local qualifiers, words = read_qualifiers(cursor, {}), {}
    while ctype.BASIC_WORDS[peek(cursor)] or peek(cursor) == "_Bool" do
        table.insert(words, (take(cursor):gsub("^_Bool$", "bool")))
        read_qualifiers(cursor, qualifiers)
    end
    -- Without <complex.h>, `complex` is an ordinary name.
    if words[#words] == "complex" and not ctype.is_basic(words) then
        table.remove(words)
        cursor.at = cursor.at - 1
    end
    local base = table.concat(words, " ")
    if #words > 0 and not ctype.is_basic(words) then
        refuse("%s is not a C type; correct it", spelling.show(base))
    elseif #words == 0 then
        local tag = declaration.TAGS[peek(cursor)] and take(cursor)
        base = tag and tag .. " " .. read_type_name(cursor, "a name after " .. tag)
            or read_type_name(cursor, "a type")
        local has_argument = peek(cursor) == "("
            and peek(cursor, 2) == ")"
            and peek(cursor, 3) ~= "("
        if declaration.is_type_macro(base) and has_argument then
            base = ("%s(%s)"):format(base, peek(cursor, 1))
            take(cursor)
        end
        read_qualifiers(cursor, qualifiers)
    end
    return { qualifiers = qualifiers, base = base, derivations = {} }
end

---@param derivations Derivation[]
---@param position integer
---@param derivation Derivation
local function derive(derivations, position, derivation)
    if #derivations == MAX_DERIVATIONS then
        refuse("a type has too many * and []; use a typedef")
    end
    table.insert(derivations, position, derivation)
end

---@param cursor Cursor
---@return Derivation[] # from the name outwards
function declaration.read_pointers(cursor)
    local pointers = {}
    while peek(cursor) == "*" do
        take(cursor)
        derive(pointers, 1, { qualifiers = read_qualifiers(cursor, {}) })
    end
    return pointers
end

---@param cursor Cursor at a [
---@return Derivation
local function read_array(cursor)
    local last = cursor.tokens.closer[cursor.at] - 1
    cursor.at = cursor.at + 1
    read_qualifiers(cursor, {}) -- and `static`: C++ has neither here
    local first = peek(cursor) == "*" and cursor.at == last and last + 1 or cursor.at
    local problem = first <= last and expression.check(cursor.tokens, first, last)
    if problem then
        refuse("in an array's size, %s", problem)
    end
    cursor.at = last + 2
    return { bound = ctokens.join(cursor.tokens, first, last) }
end

---@param cursor Cursor
---@param derivations Derivation[] added to
---@param position integer of the parameter
---@return string? name
function declaration.read_declarator(cursor, derivations, position)
    local pointers, name = declaration.read_pointers(cursor), nil
    if peek(cursor) == "(" and peek(cursor, 1) == "*" then
        local closer = cursor.tokens.closer[cursor.at]
        cursor.at = cursor.at + 1
        name = declaration.read_declarator(cursor, derivations, position)
        if cursor.at ~= closer then
            refuse("expected ), not %s; use a typedef for this type", spelling.show(peek(cursor)))
        end
        take(cursor)
    elseif ctokens.is_word(peek(cursor)) then
        name = take(cursor)
    end
    declaration.skip_noise(cursor)
    while peek(cursor) == "[" do
        derive(derivations, #derivations + 1, read_array(cursor))
        declaration.skip_noise(cursor)
    end
    for _, pointer in ipairs(pointers) do
        derive(derivations, #derivations + 1, pointer)
    end
    if peek(cursor) == "(" then
        refuse(
            "%s is a callback; give its type a typedef in an included header",
            name or ("parameter " .. position)
        )
    end
    return name
end

return declaration
