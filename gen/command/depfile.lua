-- The file that tells Make or Ninja what the output depends on: its spec, and the generator.

local files = require("command.files")

local depfile = {}

---@class Dependency
---@field header string
---@field source string
---@field spec string
---@field templates string[] relative to templates/

local NO_EMPTY_RULE = "[=%%]"

-- What each tool has no way to read in a path. Where they need different forms, Make gets its own.
local LIMITS = {
    { tool = "Make", anywhere = { "\\=", "^~", "%(.+%)$" }, in_target = { "\t" } },
    {
        tool = "Ninja",
        anywhere = { "[%c;&*?|<>^`'\"]", "\\[#:$]", "[\\:]$" },
        in_target = { "[=%%]" },
    },
}

---@param paths string[]
---@param marks string those that need a backslash, besides the usual ones
---@return string
local function escape(paths, marks)
    local words = {}
    for i, path in ipairs(paths) do
        -- A backslash stands for itself, but before a mark, where each is doubled.
        local word = path:gsub("(\\*)([ \t#:;" .. marks .. "])", "%1%1\\%2")
        -- Make looks for a ; twice, before and after it expands the line.
        words[i] = word:gsub("(\\*);", "%1%1\\;"):gsub("\\+$", "%0%0"):gsub("%$", "$$")
    end
    return table.concat(words, " ")
end

---@param paths string[]
---@return string
local function targets(paths)
    return (escape(paths, "%%"):gsub("=", "$(or =)"))
end

---@param paths string[]
---@return string
local function prerequisites(paths)
    -- Make takes a first word with = in it for an assignment. To both tools, $< here is nothing.
    return (paths[1]:find("=") and "$< " or "") .. escape(paths, "|")
end

---Ninja allows no comment in a depfile, so ours is known by the shape of its first rule.
---@param content string
---@return boolean
local function is_ours(content)
    local rule = content:gsub("%$%(or =%)", "="):gsub("\\.", "_")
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

---@param paths string[]
---@param patterns string[]
---@return string? # the first match, and the path that has it
local function find_odd(paths, patterns)
    for _, path in ipairs(paths) do
        for _, pattern in ipairs(patterns) do
            if path:find(pattern) then
                return ("the %s in %s"):format(path:match(pattern), path)
            end
        end
    end
end

---@param dependencies Dependency[]
---@param generator string[]
---@return string? failure
---@return string[] warnings
local function check_paths(dependencies, generator)
    local outputs, paths, warnings = {}, { generator[1] }, {}
    for i, each in ipairs(dependencies) do
        outputs[i], paths[2 * i], paths[2 * i + 1] = each.source, each.source, each.spec
    end
    for _, limit in ipairs(LIMITS) do
        local odd = find_odd(paths, limit.anywhere) or find_odd(outputs, limit.in_target)
        warnings[#warnings + 1] = odd and limit.tool .. " cannot read this depfile, for " .. odd
    end
    -- What follows a line end would be read as a rule of its own.
    local line_end = find_odd(paths, { "[\r\n]" })
    return line_end and "a depfile has no way to write " .. line_end, warnings
end

---@param path string
---@param dependencies Dependency[]
---@param script string
---@param home? string the folder of the modules, unless the script holds them all
---@return OutputFile?
---@return string[] messages warnings, or why there is no file
function depfile.file(path, dependencies, script, home)
    local generator = home and generator_files(dependencies, home) or { files.portable(script) }
    local failure, warnings = check_paths(dependencies, generator)
    if failure then
        return nil, { failure }
    end
    local rules = {}
    for i, each in ipairs(dependencies) do
        local inputs = prerequisites({ each.spec, table.unpack(generator) })
        -- Ninja needs its rule's first output to come first here, and that is usually the source.
        rules[i] = ("%s: %s\n"):format(targets({ each.source, each.header }), inputs)
    end
    -- Empty rules, so that Make goes on when an upgrade removes one of these files.
    for _, file in ipairs(generator) do
        rules[#rules + 1] = not file:find(NO_EMPTY_RULE) and targets({ file }) .. ":\n" or nil
    end
    return { path = path, content = table.concat(rules), is_ours = is_ours }, warnings
end

return depfile
