-- Checks that docs/behaviours.md has every row, that each names real tests or is left out, and that
-- the rows which depart from the JDK are those in the table of differences.

local PAGE = "docs/behaviours.md"
local DIFFERENCES = "docs/from-java.md"
local ROWS = "A15 W18 R12 S18 F18 B14 T26 J16 C9 V7 P14"

local function output_of(command)
    local pipe = assert(io.popen(command))
    local text = pipe:read("a")
    assert(pipe:close())
    return text
end

local exists = {}
local suite = output_of("find tests/conformance -name '*.c' -exec cat {} +")
for name in suite:gmatch("\nTEST%(%s*([%w_]+)") do
    exists[name] = true
end
for folder in output_of("ls -d tests/*"):gmatch("%S+") do
    exists[folder] = true
end

local is_explained = {}
for line in io.lines(DIFFERENCES) do
    for id in (line:match("^| (%u%d[%u%d, ]*) |") or ""):gmatch("%u%d+") do
        is_explained[id] = true
    end
end

local problems, seen = {}, {}
local function complain(id, problem)
    table.insert(problems, ("%s: %s %s\n"):format(PAGE, id, problem))
end

for line in io.lines(PAGE) do
    local id, behaviour, tests = line:match("^| (%u%d+) |(.*)|(.*)|$")
    if id then
        seen[id] = true
        local is_left_out = behaviour:find("(left out)", 1, true)
        if not tests:find("`") and not is_left_out then
            complain(id, "names no test")
        end
        local departs = (is_left_out or behaviour:find("(differs)", 1, true)) ~= nil
        if departs ~= (is_explained[id] ~= nil) then
            complain(id, "does not agree with " .. DIFFERENCES .. " on whether it differs")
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
