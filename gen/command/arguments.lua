-- The command line.

local files = require("command.files")
local spelling = require("spelling")

local arguments = {}

arguments.HELP = [[
Usage: poolgen [OPTION]... SPEC...
Write a typed C executor, NAME.h and NAME.c, for each pool spec.

  -o DIR          where the files go (default: .); made if missing
  -D KEY=VALUE    override a setting of the spec; an empty VALUE unsets it
  --strict        treat warnings as errors
  --depfile FILE  also write the dependencies, for Make or Ninja
  --check         write nothing; exit 1 if the files in DIR are stale
  --explain       write nothing; say what the pool will do, in plain words
  --help          show this text
  --version       show the version

A spec is a Lua file of settings and tasks:

  core_size  = 2
  max_size   = 8
  keep_alive = "30s"
  capacity   = 1024
  policy     = "caller_runs"
  task "int resize(char *path, int width)"

Exit status: 0 done; 1 a bad spec, stale output or a failed write; 2 bad usage.
]]

---@class Command
---@field action "write"|"check"|"explain"|"help"|"version"
---@field folder string
---@field overrides Override[]
---@field strict boolean
---@field depfile? string
---@field specs string[]

local OPTIONS =
    { "-o", "-D", "--strict", "--depfile", "--check", "--explain", "--help", "--version" }
local VALUE_OF = { ["-o"] = "DIR", ["-D"] = "KEY=VALUE", ["--depfile"] = "FILE" }

---Separates a value that is attached to its option: `-oDIR`, `--depfile=FILE`.
---@param word string
---@return string option
---@return string? value
local function split(word)
    local option, value = word:match("^(%-[oD])(.+)$")
    if not option then
        option, value = word:match("^(%-%-depfile)=(.*)$")
    end
    return option or word, value
end

---@param command Command
---@param option string
---@param value string
---@return string? mistake
local function apply(command, option, value)
    if option == "-o" then
        command.folder = files.portable(value)
    elseif option == "--depfile" then
        command.depfile = files.portable(value)
    elseif option == "-D" then
        local key, text = value:match("^%s*([%w_%-]+)%s*=(.*)$")
        if not key then
            return ("-D needs KEY=VALUE, not %s"):format(spelling.show(value))
        end
        table.insert(command.overrides, { key = key, value = text })
    elseif option == "--strict" then
        command.strict = true
    elseif option == "--check" or option == "--explain" then
        if command.action ~= "write" and "--" .. command.action ~= option then
            return "--check and --explain do not go together"
        end
        command.action = option == "--check" and "check" or "explain"
    else
        local meant = #option > 2 and spelling.nearest(option, OPTIONS)
        return "unknown option " .. option .. (meant and "; did you mean " .. meant .. "?" or "")
    end
end

---@param args string[]
---@return Command? command
---@return string? mistake
function arguments.parse(args)
    ---@type Command
    local command = { action = "write", folder = ".", overrides = {}, strict = false, specs = {} }
    local i = 1
    while args[i] do
        local option, value = split(args[i])
        if option == "--" then
            table.move(args, i + 1, #args, #command.specs + 1, command.specs)
            break
        elseif option == "--help" or option == "-h" or option == "--version" then
            command.action = option == "--version" and "version" or "help"
            return command
        elseif option:sub(1, 1) ~= "-" then
            table.insert(command.specs, option)
        else
            if VALUE_OF[option] and not value then
                i = i + 1
                value = args[i]
            end
            value = value or ""
            if VALUE_OF[option] and value == "" then
                return nil, ("%s needs %s after it"):format(option, VALUE_OF[option])
            end
            local mistake = apply(command, option, value)
            if mistake then
                return nil, mistake
            end
        end
        i = i + 1
    end
    for index, path in ipairs(command.specs) do
        command.specs[index] = files.portable(path)
    end
    if #command.specs == 0 then
        return nil, "no spec given"
    elseif command.depfile and command.depfile:find("%.[ch]$") then
        return nil, "--depfile " .. command.depfile .. " is named like C code; end it in .d"
    elseif command.depfile and command.action ~= "write" then
        return nil, ("--%s writes nothing, so it takes no --depfile"):format(command.action)
    end
    return command
end

return arguments
