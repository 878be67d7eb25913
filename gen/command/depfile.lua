-- The file that tells Make or Ninja what the output depends on: its spec, and the generator.

local files = require("command.files")

local depfile = {}

---@class Dependency
---@field header string
---@field source string
---@field spec string
---@field templates string[] relative to templates/

-- Make is always served. Ninja reads no form of these characters, or not the form that Make needs.
local BEYOND_NINJA = "[%c;&*?|<>^`'\"]"
local BEYOND_NINJA_IN_TARGET = "[=%%]"

---@param paths string[]
---@param special table<string, string> what else to write differently
---@return string
local function escape(paths, special)
    local words = {}
    for i, path in ipairs(paths) do
        -- Make looks for a ; twice, before and after it expands the line.
        local word = path:gsub("[ \t#:]", "\\%0"):gsub(";", [[\\\;]]):gsub("%$", "$$")
        words[i] = word:gsub(".", special)
    end
    return table.concat(words, " ")
end

---@param paths string[]
---@return string
local function targets(paths)
    return escape(paths, { ["="] = "$(or =)", ["%"] = "\\%" })
end

---@param paths string[]
---@return string
local function prerequisites(paths)
    -- Make takes a first word with = in it for an assignment. To both tools, $< here is nothing.
    return (paths[1]:find("=") and "$< " or "") .. escape(paths, { ["|"] = "\\|" })
end

---Ninja allows no comment in a depfile, so ours is known by the shape of its first rule.
---@param content string
---@return boolean
local function is_ours(content)
    local rule = content:gsub("\\.", "_"):gsub("%$%(or =%)", "=")
    return content == "" or rule:find("^%S+%.c %S+%.h: ") ~= nil
end

---@param dependencies Dependency[]
---@param home string the folder of the modules
---@return string[] # the files of the generator that this run has used
local function generator_files(dependencies, home)
    local used = {}
    for _, each in ipairs(dependencies) do
        for _, path in ipairs(each.templates) do
            used["../templates/" .. path] = true
        end
    end
    for module in pairs(package.loaded) do
        used[module:gsub("%.", "/") .. ".lua"] = true
    end
    local paths = { home .. "poolgen" }
    for path in pairs(used) do
        paths[#paths + 1] = files.read(home .. path, 0) and home .. path or nil
    end
    table.sort(paths)
    return paths
end

---@param each Dependency
---@param generator string[]
---@return string?
local function warn_of_ninja(each, generator)
    for i, path in ipairs({ each.source, each.spec, generator[1] }) do
        local odd = path:match(BEYOND_NINJA) or (i == 1 and path:match(BEYOND_NINJA_IN_TARGET))
        if odd then
            local message = "Make can read this depfile but Ninja cannot, for the %s in %s"
            return message:format(odd, path)
        end
    end
end

---@param path string
---@param dependencies Dependency[]
---@param script string
---@param home? string the folder of the modules, unless the script holds them all
---@return OutputFile
---@return string? warning
function depfile.file(path, dependencies, script, home)
    local generator = home and generator_files(dependencies, home) or { files.portable(script) }
    local rules, warning = {}, nil
    for i, each in ipairs(dependencies) do
        local inputs = prerequisites({ each.spec, table.unpack(generator) })
        -- Ninja needs its rule's first output to come first here, and that is usually the source.
        rules[i] = ("%s: %s\n"):format(targets({ each.source, each.header }), inputs)
        warning = warning or warn_of_ninja(each, generator)
    end
    -- Empty rules, so that Make goes on when an upgrade removes one of these files.
    for _, file in ipairs(generator) do
        rules[#rules + 1] = not file:find(BEYOND_NINJA_IN_TARGET) and targets({ file }) .. ":\n"
            or nil
    end
    return { path = path, content = table.concat(rules), is_ours = is_ours }, warning
end

return depfile
