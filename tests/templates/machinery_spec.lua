-- What someone who edits a template can rely on.

local Folder = require("folder")
local conditions = require("emit.conditions")

describe("an option", function()
    local HAS = { A = true, B = false }

    local function resolve(...)
        local kept = {}
        for _, line in ipairs(conditions.resolve("pool/x.c", table.concat({ ... }, "\n"), HAS)) do
            table.insert(kept, line.number .. ":" .. line.text)
        end
        return table.concat(kept, " ")
    end

    local function refuses(message, ...)
        local ok, failure = pcall(resolve, ...)
        assert.is_false(ok)
        assert.matches("^templates/pool/x%.c:" .. message, failure)
    end

    it("means what it would to the C preprocessor", function()
        for expression, holds in pairs({
            ["A"] = true,
            ["!A"] = false,
            ["A && B"] = false,
            ["A && !B"] = true,
            ["B || A"] = true,
            ["A || A && B"] = true,
            ["B && A || !A"] = false,
        }) do
            local kept = resolve("#if " .. expression:gsub("%u", "POOL__HAS_%0"), "x", "#endif")
            assert.equal(holds and "2:x" or "", kept)
        end
    end)

    it("keeps the first branch that holds, with its line numbers", function()
        local A, B = "POOL__HAS_A", "POOL__HAS_B"
        local rest = table.concat({ "y", "#elif " .. A, "z", "#else", "w", "#endif", "end" }, "\n")
        assert.equal("4:y 10:end", resolve("#if " .. B, "x", "#elif " .. A, rest))
        assert.equal("6:z 10:end", resolve("#if " .. B, "x", "#elif " .. B, rest))
        assert.equal("4:y", resolve("#if " .. B, "x", "#else", "y", "#endif"))
    end)

    it("leaves the compiler's conditions alone, inside it and around it", function()
        local kept = resolve("#if POOL__HAS_A", "#ifdef C", "#else", "#endif", "#endif")
        assert.equal("2:#ifdef C 3:#else 4:#endif", kept)
        assert.equal(
            "1:#if C 5:#endif",
            resolve("#if C", "#if POOL__HAS_B", "x", "#endif", "#endif")
        )
    end)

    it("is an error if it is unknown, also where it could not matter", function()
        refuses("2: POOL__HAS_C is not an option", "", "#if POOL__HAS_C", "#endif")
        refuses("1: POOL__HAS_C is not an option", "#if POOL__HAS_A || POOL__HAS_C", "#endif")
        refuses("2: POOL__HAS_C is not", "#if POOL__HAS_A", "#elif POOL__HAS_C", "#endif")
        refuses("1: C is not an option", "#if POOL__HAS_B && C", "#endif")
    end)

    it("is an error inside another, also one that does not hold", function()
        refuses("2: options do not nest", "#if POOL__HAS_A", "#if POOL__HAS_B", "#endif", "#endif")
        refuses("2: options do not nest", "#if POOL__HAS_B", "#if POOL__HAS_A", "#endif", "#endif")
    end)

    it("is an error anywhere but in an #if of its own", function()
        refuses("1: an option belongs in an #if", "if (POOL__HAS_A)")
        refuses("1: an option belongs in an #if", "#ifdef POOL__HAS_A", "#endif")
        refuses("2: an option belongs in an #if", "#if C", "#elif POOL__HAS_A", "#endif")
    end)

    it("is an error without its #endif", function()
        refuses("2: an #if and its #endif do not match", "#if POOL__HAS_A", "x")
    end)
end)

describe("a mistake in a template", function()
    local folder
    before_each(function()
        folder = Folder.new()
        folder:run('cd "$CHECKOUT"; cp -R Makefile gen templates tests "$OLDPWD"')
    end)
    after_each(function()
        folder:remove()
    end)

    -- Adds the line after the last that starts so, and returns its place.
    local function add_line(fragment, start, line)
        local path = "templates/" .. fragment
        local text = folder:read(path)
        local before = assert(text:match("^.*\n" .. start:gsub("%p", "%%%0") .. "[^\n]*\n"))
        folder:write(path, before .. line .. "\n" .. text:sub(#before + 1))
        return ("%s:%d:"):format(path, select(2, before:gsub("\n", "")) + 1)
    end

    it("is reported by lint-templates at the template's own line", function()
        local places = {
            add_line("header.h", "typedef struct pool_options", "    no_such_type first;"),
            add_line("workers/worker.c", "    pool__work(", "    no_such_variable++;"),
            add_line("workers/end.c", "#endif", "    no_such_variable++;"),
            add_line("idle/word.c", "//> into locked fields", "no_such_type second;"),
        }
        local output = folder:refusal('make LUA="$LUA" lint-template/composed')
        for _, place in ipairs(places) do
            assert.matches(place:gsub("%p", "%%%0") .. "%d+: error: [^\n]*no_such", output)
        end
    end)

    it("cannot hide in lines that no spec gets", function()
        local place = add_line("workers/worker.c", "#if POOL__HAS_GROUPS", "    unchecked();")
        local command = "$LUA tests/templates/lint.lua build templates/workers/worker.c "
        local output = folder:refusal(command .. "tests/output/specs/bare.lua")
        assert.matches(place .. " error: no spec", output, 1, true)
    end)

    it("cannot hide in a function that no pool calls", function()
        local place = add_line("workers/worker.c", "}", "static void pool__unused(void) {\n}")
        local command = "$LUA tests/templates/lint.lua build templates/workers/worker.c "
        local output = folder:refusal(command .. "tests/output/specs/bare.lua")
        assert.matches(place .. " error: no spec in tests/output/specs reaches", output, 1, true)
    end)

    it("stops the generator if it names no hole or no option", function()
        local command = "$LUA gen/poolgen -o build tests/output/specs/bare.lua"
        add_line("workers/worker.c", "}", "//> into feilds")
        assert.matches(
            "workers/worker.c: no hole is called 'feilds'",
            folder:refusal(command),
            1,
            true
        )
        local place = add_line("workers/worker.c", "}", "#if POOL__HAS_GRUOPS\n#endif")
        assert.matches(place .. " POOL__HAS_GRUOPS is not", folder:refusal(command), 1, true)
    end)
end)
