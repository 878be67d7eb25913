-- A scratch folder outside the checkout, and commands run in it under a watchdog.

local WATCHDOG_SECONDS = 120

local Folder = {}
Folder.__index = Folder

function Folder.quote(word)
    return "'" .. word:gsub("'", [['\'']]) .. "'"
end

local function execute(command)
    local pipe = assert(io.popen(command))
    local output = pipe:read("a")
    return pipe:close() == true, output
end

local function output_of(command)
    local ok, output = execute(command)
    assert(ok, command)
    return (output:gsub("\n$", ""))
end

Folder.checkout = setmetatable({ path = output_of("pwd") }, Folder)

function Folder.new()
    return setmetatable({ path = output_of("mktemp -d") }, Folder)
end

function Folder:remove()
    output_of("rm -rf " .. Folder.quote(self.path))
end

-- Returns success and all output. The command sees $CHECKOUT, $LUA and $WARNINGS, and may call
-- `generate`, the checkout's poolgen. It inherits nothing from the make that runs the tests.
function Folder:try(command)
    local script = 'generate() { $LUA "$CHECKOUT/gen/poolgen" "$@"; }\n' .. command
    return execute(table.concat({
        "cd " .. Folder.quote(self.path) .. " &&",
        "env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u PREFIX -u DESTDIR -u OUT -u SPECS LC_ALL=C",
        "CHECKOUT=" .. Folder.quote(Folder.checkout.path),
        "timeout --verbose " .. WATCHDOG_SECONDS,
        "sh -ec " .. Folder.quote(script) .. " </dev/null 2>&1",
    }, " "))
end

function Folder:run(command)
    local ok, output = self:try(command)
    if not ok then
        error(("failed: %s\n%s"):format(command, output), 2)
    end
    return output
end

-- The output of a command that must fail.
function Folder:refusal(command)
    local ok, output = self:try(command)
    if ok then
        error(("should have failed: %s\n%s"):format(command, output), 2)
    end
    return output
end

function Folder:lines(command)
    local lines = {}
    for line in self:run(command):gmatch("[^\n]+") do
        lines[#lines + 1] = line
    end
    return lines
end

function Folder:read(name)
    local file = assert(io.open(self.path .. "/" .. name, "rb"))
    local text = file:read("a")
    file:close()
    return text
end

function Folder:write(name, text)
    local file = assert(io.open(self.path .. "/" .. name, "wb"))
    assert(file:write(text))
    assert(file:close())
end

return Folder
