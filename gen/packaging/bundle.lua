-- Writes the generator as one script, with its modules and templates inside as readable text.
-- Usage, from the top of the source tree: lua bundle.lua OUTPUT INTERPRETER FILE...

local START = [[
for name, text in pairs(modules) do
    package.preload[name] = function()
        return assert(load(text, "@gen/" .. name:gsub("%.", "/") .. ".lua"))()
    end
end
package.loaded["emit.templates"] = {
    read = function(path)
        return assert(templates[path], "no template " .. path)
    end,
}
os.exit(require("command.cli").main(arg))
]]

---@param path string
---@return string
local function read(path)
    local file = assert(io.open(path, "rb"))
    local text = assert(file:read("a"))
    file:close()
    return text
end

---@param text string
---@return string
local function long_string(text)
    local level = "="
    while text:find("]" .. level, 1, true) do
        level = level .. "="
    end
    return "[" .. level .. "[\n" .. text .. "]" .. level .. "]"
end

---@param interpreter string a path, or a name to look for on PATH
---@param paths string[]
---@return string
local function bundle(interpreter, paths)
    local parts = {
        interpreter:find("^/") and "#!" .. interpreter or "#!/usr/bin/env " .. interpreter,
        "-- poolgen " .. dofile("gen/version.lua") .. " as one file, made by `make bundle`.",
        "--" .. long_string(read("LICENSE")),
        (assert(read("gen/poolgen"):match("\nif _VERSION.-\nend\n"))),
        "local modules, templates = {}, {}",
    }
    for _, path in ipairs(paths) do
        local text = read(path)
        local module = path:match("^gen/(.*)%.lua$")
        local template = path:match("^templates/(.*)")
        if template then
            table.insert(parts, ("\ntemplates[%q] = %s"):format(template, long_string(text)))
        elseif module and module ~= "emit/templates" and not text:find("^%-%-%-@meta") then
            local name = module:gsub("/", ".")
            table.insert(parts, ("\nmodules[%q] = %s"):format(name, long_string(text)))
        end
    end
    return table.concat(parts, "\n") .. "\n\n" .. START
end

local script = bundle(arg[2], { table.unpack(arg, 3) })
local output = assert(io.open(arg[1], "wb"))
assert(output:write(script))
assert(output:close())
