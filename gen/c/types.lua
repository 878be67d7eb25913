-- The C types that a task can take or return, and how to write them.

local spelling = require("spelling")

local ctype = {}

---@class Derivation
---@field qualifiers? string[] it is a pointer, with these
---@field bound? string it is an array, of this many; "" if that is not given

---@class CType
---@field qualifiers string[] of the base
---@field base string such as "unsigned int", "struct request" or "size_t"
---@field derivations Derivation[] from the name outwards: `char *argv[]` is array, then pointer

ctype.BASIC_WORDS = spelling.set([[
    void bool char short int long signed unsigned float double _Complex complex __int128
]])

---Each type that basic words can make, with the words in alphabetical order.
local BASIC_TYPES = spelling.set([[
    void bool float double double+long char char+signed char+unsigned
    short int+short short+signed int+short+signed short+unsigned int+short+unsigned
    int signed int+signed unsigned int+unsigned
    long int+long long+signed int+long+signed long+unsigned int+long+unsigned
    long+long int+long+long long+long+signed int+long+long+signed
    long+long+unsigned int+long+long+unsigned
    _Complex+float _Complex+double _Complex+double+long
    complex+float complex+double complex+double+long
    __int128 __int128+signed __int128+unsigned
]])

local POINTER_PREFIXES = spelling.set("P PC PP CP LP LPC PTR POINTER REF")

---@param words string[]
---@return boolean
function ctype.is_basic(words)
    local sorted = table.move(words, 1, #words, 1, {})
    table.sort(sorted)
    return BASIC_TYPES[table.concat(sorted, "+")] ~= nil
end

---Libraries have their own names for void, such as VOID, CK_VOID and GLvoid; PVOID is a pointer.
---@param base string
---@return boolean
function ctype.means_void(base)
    local word = base:upper()
    local prefix = word == "VOID" and ""
        or base:match("^(%u+)void$")
        or word:match("%f[%w](%w+)_VOID$")
    return prefix ~= nil and not POINTER_PREFIXES[prefix]
end

---The same text for `unsigned` and `int unsigned`.
---@param base string
---@return string
function ctype.canonical(base)
    local words = {}
    for word in base:gmatch("%S+") do
        local implied = word == "int" or (word == "signed" and not base:find("char"))
        words[#words + 1] = not implied and word or nil
    end
    table.sort(words)
    return table.concat(words, " ")
end

---@param type CType
---@param name string "" for the type alone
---@return string
function ctype.declare(type, name)
    local declarator = name
    for _, derivation in ipairs(type.derivations) do
        if derivation.bound then
            local inner = declarator:sub(1, 1) == "*" and "(" .. declarator .. ")" or declarator
            declarator = inner .. "[" .. derivation.bound .. "]"
        else
            local qualifiers = table.concat(derivation.qualifiers, " ")
            local gap = qualifiers ~= "" and declarator ~= "" and " " or ""
            declarator = "*" .. qualifiers .. gap .. declarator
        end
    end
    local words = { table.unpack(type.qualifiers) }
    table.insert(words, type.base)
    table.insert(words, declarator ~= "" and declarator or nil)
    return table.concat(words, " ")
end

---The type of a variable that can hold a value of `type`: no outer qualifier, and no outer array.
---@param type CType
---@return CType
function ctype.assignable(type)
    if #type.derivations == 0 then
        return { qualifiers = {}, base = type.base, derivations = {} }
    end
    local derivations = { { qualifiers = {} }, table.unpack(type.derivations, 2) }
    return { qualifiers = type.qualifiers, base = type.base, derivations = derivations }
end

return ctype
