-- Checks that docs/behaviours.md has every row, and that each names real tests or is left out.

local PAGE = "docs/behaviours.md"
local ROWS = "A15 W18 R12 S18 F18 B14 T22 J16 C9 V7 P13"

local function output_of(command)
    local pipe = assert(io.popen(command))
    local text = pipe:read("a")
    assert(pipe:close())
    return text
end

local exists = {}
for name in output_of("cat tests/conformance/*.c"):gmatch("\nTEST%(%s*([%w_]+)") do
    exists[name] = true
end
for folder in output_of("ls -d tests/*"):gmatch("%S+") do
    exists[folder] = true
end

local problems, seen = {}, {}
local function complain(id, problem)
    table.insert(problems, ("%s: %s %s\n"):format(PAGE, id, problem))
end

for line in io.lines(PAGE) do
    local id, behaviour, tests = line:match("^| (%u%d+) |(.*)|(.*)|$")
    if id then
        seen[id] = true
        if not tests:find("`") and not behaviour:find("Left out") then
            complain(id, "names no test")
        end
        for name in tests:gmatch("`(.-)`") do
            if not exists[name] then
                complain(id, "names " .. name .. ", which does not exist")
            end
        end
    end
end
for group, count in ROWS:gmatch("(%u)(%d+)") do
    for number = 1, tonumber(count) do
        if not seen[group .. number] then
            complain(group .. number, "is missing")
        end
    end
end

io.stderr:write(table.concat(problems))
os.exit(#problems == 0)
