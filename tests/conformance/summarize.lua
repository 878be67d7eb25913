-- Sums up the logs of the suite's runs, and shows what each failed test printed.
--
--   summarize.lua MODE LOG...
--
-- MODE "skips" lists the tests that did not apply; "whole" fails a test that applied in no run,
-- unless it is for another system.

package.path = "tests/conformance/?.lua;" .. package.path

local in_words = require("needs").in_words

local mode = arg[1]
local totals = { passed = 0, failed = 0, skipped = 0 }
local names, needs, ran = {}, {}, {}

local function fail(what, output)
    totals.failed = totals.failed + 1
    print("FAILED " .. what)
    for _, line in ipairs(output) do
        print("    " .. line)
    end
end

local function read_log(path)
    local run = path:match("([^/]+/[^/]+)%.log$")
    local output = {}
    for line in io.lines(path) do
        local verdict, name, rest = line:match("^(%l+) ([%w_]+)(.*)")
        if totals[verdict] then
            if not needs[name] then
                table.insert(names, name)
            end
            needs[name] = rest:gsub("^: needs ", "")
            ran[name] = ran[name] or verdict ~= "skipped"
            if verdict == "failed" then
                fail(run .. " " .. name, output)
            else
                totals[verdict] = totals[verdict] + 1
            end
            output = {}
        elseif line ~= "" and not line:find("^%[[ =]*%u*[ =]*%]") or line:find("%] %-%-%-") then
            table.insert(output, line)
        end
    end
end

for i = 2, #arg do
    read_log(arg[i])
end
for _, name in ipairs(names) do
    if not ran[name] and mode == "skips" then
        print(("does not apply: %s: needs %s"):format(name, in_words(needs[name])))
    elseif not ran[name] and mode == "whole" and not needs[name]:find("^ON_%u+$") then
        fail(name .. " applies to no pool of the matrix: needs " .. needs[name], {})
    end
end
local format = "conformance: %d passed, %d failed, %d skipped"
print(format:format(totals.passed, totals.failed, totals.skipped))
os.exit(totals.failed == 0 and totals.passed > 0)
