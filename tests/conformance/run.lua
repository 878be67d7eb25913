-- Runs a build of the suite, and again from the next test after each failure. Prints the log.
--
--   run.lua SCRATCH_FILE FILTER COMMAND...

local scratch, filter = ...

local function quote(word)
    return "'" .. word:gsub("'", [['\'']]) .. "'"
end

local words = {}
for i = 3, #arg do
    table.insert(words, quote(arg[i]))
end
local command = ("exec %s %s"):format(table.concat(words, " "), quote(filter))

-- Returns the number of the test to go on with, if one failed.
local function run_from(first)
    -- Not through a pipe, which an emulator's server would keep open.
    local ok, how, code = os.execute(("%s %d >%s 2>&1"):format(command, first, quote(scratch)))
    local running, next_test, left_out
    for line in io.lines(scratch) do
        line = line:gsub("\r$", "")
        local number, name = line:match("^running (%d+) (%S+)$")
        if name then
            running, next_test = name, tonumber(number) + 1
        elseif line:find("^left out ") then
            left_out = line:match("%S+$")
        else
            running = line ~= "passed " .. tostring(running) and running or nil
            print(line)
        end
    end
    if running and left_out then
        print(("skipped %s: needs the call %s"):format(running, left_out))
    elseif running or not ok then
        print(("ended by %s %d"):format(how, code))
        print("failed " .. (running or "outside_the_tests"))
    end
    return running and next_test
end

local first = 0
while first do
    first = run_from(first)
end
os.remove(scratch)
