-- The code in README.md and docs/ must work. The word after a block's opening fence says how:
--
--   lua      parses; if it opens with `-- NAME.lua` it is a spec, whose header the page may include
--   c        compiles; with an #include it starts a file, and without it continues the last one;
--            if it opens with `/* NAME.h */` it is that header
--   c body   statements, compiled as a function at the end of the last file
--   c api    prototypes of P_ functions, each of which some pool's header must declare alike

local Folder = require("folder")
local manual = require("manual")

local COMPILE = "cc -std=gnu11 -fopenmp -Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter "
    .. '-fsyntax-only -I"$CHECKOUT/generated" '
-- Between them, these have every call.
local API_SPECS = {
    'queue = "delay" resizable = true completions = true clock = "manual" metrics = true trace = 1',
    'queue = "stealing" task "void step(int begin, int end)" { range = true }',
    'queue = "unbounded" groups = true lanes = true dependencies = true',
}

local function located(page, block, text)
    return ('#line %d "%s"\n%s'):format(block.line, page, text)
end

local function check_lua(folder, page, block)
    assert(load(("\n"):rep(block.line - 1) .. block.text, "@" .. page))
    local spec = block.title and block.title:match("[^/]+%.lua$")
    if spec then
        folder:write(spec, block.text)
        folder:run("generate " .. spec)
    end
end

local headers = {}
local function api_headers(folder)
    for i = #headers + 1, #API_SPECS do
        folder:write("P.lua", API_SPECS[i])
        folder:run("generate P.lua")
        headers[i] = folder:read("P.h")
    end
    return headers
end

-- A prototype that differs from the header's does not compile.
local function check_api(folder, page, block)
    local missing = {}
    for prototype in ("\n" .. block.text):gmatch("\n([%w_][%w_ *]-P_[%w_]+%b();)") do
        missing[prototype] = prototype:match("(P_[%w_]+)%(")
    end
    assert.truthy(next(missing), page .. ": an api block has no prototype")
    for _, header in ipairs(api_headers(folder)) do
        folder:write("P.h", header)
        local source = '#include "P.h"\n'
        for prototype, name in pairs(missing) do
            if header:find("[ *]" .. name .. "%(") then
                source, missing[prototype] = source .. located(page, block, prototype .. "\n"), nil
            end
        end
        folder:write("api.c", source)
        folder:run(COMPILE .. "api.c")
        folder:run(COMPILE .. "-D_WIN32 api.c")
    end
    assert.same({}, missing)
end

local function c_files(page, blocks)
    local files = { "" }
    for _, block in ipairs(blocks) do
        if block.kind == "c body" then
            local body = ("int sample_%d(void) { %s}\n"):format(block.line, block.text)
            files[#files] = files[#files] .. located(page, block, body)
        elseif block.text:find("#include") then
            files[#files + 1] = located(page, block, block.text)
        else
            files[#files] = files[#files] .. located(page, block, block.text)
        end
    end
    return files
end

local function check_page(folder, page, blocks)
    local c_blocks = {}
    for _, block in ipairs(blocks) do
        if block.kind == "lua" then
            check_lua(folder, page, block)
        elseif block.kind == "c api" then
            check_api(folder, page, block)
        elseif block.kind == "c" and block.title and block.title:find("%.h$") then
            folder:write(block.title, located(page, block, block.text))
            c_blocks[#c_blocks + 1] =
                { text = ('#include "%s"\n'):format(block.title), line = block.line }
        elseif block.kind == "c" or block.kind == "c body" then
            c_blocks[#c_blocks + 1] = block
        else
            assert.not_matches("^c ", block.kind)
        end
    end
    for _, source in ipairs(c_files(page, c_blocks)) do
        folder:write("sample.c", source)
        folder:run(COMPILE .. "sample.c")
    end
end

describe("the samples", function()
    local folder
    before_each(function()
        folder = Folder.new()
    end)
    after_each(function()
        folder:remove()
    end)

    for _, page in ipairs(Folder.checkout:lines("find . docs -maxdepth 1 -name '*.md' | sort")) do
        it("in " .. page .. " compile", function()
            check_page(folder, page, manual.blocks(page))
        end)
    end

    for kind, cases in pairs({
        ["lua"] = { ["-- a.lua\nqueue = 7\n"] = "a.lua:2: error" },
        ["c"] = { ["int x = y;\n"] = "page.md:9:" },
        ["c body"] = { ["undeclared();\n"] = "page.md:9:" },
        ["c api"] = {
            ["int P_shutdown(P_executor *pool);\n"] = "conflicting types",
            ["int P_imagined(void);\n"] = "P_imagined",
        },
    }) do
        for text, complaint in pairs(cases) do
            it(("would fail on a bad %s block: %s"):format(kind, complaint), function()
                local block = { kind = kind, text = text, line = 9, title = text:match("a%.lua") }
                assert.error_matches(function()
                    check_page(folder, "page.md", { block })
                end, complaint, 1, true)
            end)
        end
    end
end)

describe("the links", function()
    for _, page in ipairs(Folder.checkout:lines("ls *.md docs/*.md examples/*.md")) do
        it("in " .. page .. " lead somewhere", function()
            assert.same({}, manual.broken_links(page, Folder.checkout:read(page)))
        end)
    end

    it("would fail on a missing file or heading", function()
        local text = "[a](#timers) [b](#absent) [c](absent.md) [d](../README.md#limits)"
        assert.same({ "#absent", "absent.md" }, manual.broken_links("docs/api.md", text))
    end)
end)
