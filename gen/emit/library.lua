-- What a spec takes from the C library with no `include`. The calls to the user's code come before
-- every other header, whose macros could rewrite the user's names.

local expression = require("c.expression")
local reserved = require("c.reserved")

local library = {}

---What `fails` and `reduce` may name, besides all of <errno.h>.
---@type [string, string][]
local HEADERS = {
    {
        "limits.h",
        [[CHAR_BIT CHAR_MIN CHAR_MAX SCHAR_MIN SCHAR_MAX UCHAR_MAX SHRT_MIN SHRT_MAX USHRT_MAX
        INT_MIN INT_MAX UINT_MAX LONG_MIN LONG_MAX ULONG_MAX LLONG_MIN LLONG_MAX ULLONG_MAX]],
    },
    { "stdio.h", "EOF feof ferror" },
    { "stdlib.h", "EXIT_SUCCESS EXIT_FAILURE abs labs llabs" },
    { "string.h", "memchr memcmp strchr strcmp strlen strncmp strrchr strstr" },
}

---@param pool Pool
---@param names string
---@return boolean
local function uses_any(pool, names)
    for _, task in ipairs(pool.tasks) do
        for name in names:gmatch("%S+") do
            if
                (task.fails and expression.uses(task.fails, name))
                or (task.reduce and expression.uses(task.reduce, name))
            then
                return true
            end
        end
    end
    return false
end

---@param pool Pool
---@return string[] # those that its expressions need
function library.headers(pool)
    local headers = {}
    for _, header in ipairs(HEADERS) do
        headers[#headers + 1] = uses_any(pool, header[2]) and header[1] or nil
    end
    return headers
end

---@param pool Pool
---@return boolean # whether a drop function is the library's, so that its header must come first
function library.has_drop(pool)
    for _, task in ipairs(pool.tasks) do
        if reserved.DROPS[task.drop] then
            return true
        end
    end
    return false
end

return library
