-- The file that tells Make or Ninja what the output depends on: its spec, and the generator.

local files = require("command.files")

local depfile = {}

---@class Dependency
---@field header string
---@field source string
---@field spec string

---@param paths string[]
---@return string
local function escape(paths)
    local words = {}
    for i, path in ipairs(paths) do
        words[i] = path:gsub("[ \t#:]", "\\%0"):gsub("%$", "$$")
    end
    return table.concat(words, " ")
end

---Ninja allows no comment in a depfile, so ours is known by the shape of its first rule.
---@param content string
---@return boolean
local function is_ours(content)
    return content == "" or content:gsub("\\.", "_"):find("^%S+%.h %S+%.c: ") ~= nil
end

---@param script string
---@param home? string the folder of the modules, unless the script holds them all
---@return string[]
function depfile.generator_files(script, home)
    if not home then
        return { script }
    end
    local globs = { "poolgen", "*.lua", "*/*.lua", "../templates/*.[ch]", "../templates/*/*" }
    return files.matching(home, globs)
end

---@param path string
---@param dependencies Dependency[]
---@param generator string[]
---@return OutputFile
function depfile.file(path, dependencies, generator)
    local rules = {}
    for i, each in ipairs(dependencies) do
        local prerequisites = escape({ each.spec, table.unpack(generator) })
        rules[i] = ("%s: %s\n"):format(escape({ each.header, each.source }), prerequisites)
    end
    -- Empty rules, so that Make goes on when an upgrade removes one of these files.
    for _, file in ipairs(generator) do
        table.insert(rules, escape({ file }) .. ":\n")
    end
    return { path = path, content = table.concat(rules), is_ours = is_ours }
end

return depfile
