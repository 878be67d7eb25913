-- The file that tells Make or Ninja what the output depends on.

local depfile = {}

---@class Dependency
---@field header string
---@field source string
---@field spec string

---@param path string
---@return string
local function escape(path)
    return (path:gsub("[ \t#:]", "\\%0"):gsub("%$", "$$"))
end

---Ninja allows no comment in a depfile, so ours is known by the shape of its first rule.
---@param content string
---@return boolean
local function is_ours(content)
    return content == "" or content:gsub("\\.", "_"):find("^%S+%.h %S+%.c: ") ~= nil
end

---@param path string
---@param dependencies Dependency[]
---@return OutputFile
function depfile.file(path, dependencies)
    local rules = {}
    for i, each in ipairs(dependencies) do
        rules[i] = ("%s %s: %s\n"):format(
            escape(each.header),
            escape(each.source),
            escape(each.spec)
        )
    end
    return { path = path, content = table.concat(rules), is_ours = is_ours }
end

return depfile
