-- What busy.c writes, as the real promtool and jq read it.

local Folder = require("folder")

local NAME = 'a "b" \\"\\n\\ \t\n{é}\\'

for _, queue in ipairs({ "unbounded", "delay", "stealing" }) do
    describe("with a comma for a decimal point, the " .. queue .. " pool", function()
        local folder

        local function jq(filter)
            return folder:run(
                "jq -cj " .. Folder.quote(".traceEvents | " .. filter) .. " trace.json"
            )
        end

        setup(function()
            folder = Folder.new()
            folder:write(
                "comma.def",
                'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\n'
                    .. "grouping 3\nEND LC_NUMERIC\n"
            )
            local half = folder:run(([[
                generate -D queue=%s -D metrics=true -D trace=8 -D clock=manual \
                    -D configurable=true "$CHECKOUT/tests/insight/specs/app.lua"
                gcc $WARNINGS -pthread -I. "$CHECKOUT/tests/insight/busy.c" app.c -o busy
                localedef --quiet --force -i comma.def ./comma || true # it lacks categories
                LOCPATH=. LC_ALL=comma ./busy %s]]):format(queue, Folder.quote(NAME)))
            assert.equal("0,5\n", half)
        end)
        teardown(function()
            folder:remove()
        end)

        it("writes metrics that promtool has no complaint about", function()
            assert.equal("", folder:run("promtool check metrics <metrics.txt"))
            assert.equal("", folder:run("promtool check metrics <shared.txt"))
            folder:refusal("tr . , <metrics.txt | promtool check metrics")
            local text = folder:read("metrics.txt")
            for _, line in ipairs({
                "app_completed_total 5",
                "app_failed_total 1",
                'app_run_seconds_count{task="greetUser"} 1',
                'app_run_seconds_bucket{task="hang",le="1.073741823"} 0',
                'app_run_seconds_bucket{task="hang",le="4.294967295"} 4',
            }) do
                assert.matches("\n" .. line .. "\n", text, 1, true)
            end
            assert.equal(6, tonumber(text:match('\napp_run_seconds_sum{task="hang"} (%S+)')))
            assert.equal(3, tonumber(text:match('\napp_wait_seconds_sum{task="hang"} (%S+)')))
        end)

        it("writes a trace with each run's time, wait and outcome", function()
            assert.equal(
                '[["greetUser",0,0,0,"failed"],'
                    .. string.rep('["hang",0,1500000,0,"succeeded"]', 2, ",")
                    .. ","
                    .. string.rep('["hang",1500000,1500000,1500000,"succeeded"]', 2, ",")
                    .. "]",
                jq('map(select(.ph == "X") | [.name, .ts, .dur, .args.wait_us, .args.outcome])')
            )
            assert.equal("[1,2]", jq('map(select(.ph == "X") | .tid) | unique'))
            assert.equal("0", jq('map(select(.ph == "C")) | last.args.length'))
        end)

        it("keeps the quotes and backslashes of a thread name", function()
            local second = 'map(select(.name == "thread_name" and .tid == 2))[].args.name'
            assert.equal(NAME .. "-2", jq(second))
        end)
    end)
end
