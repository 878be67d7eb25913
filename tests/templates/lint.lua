-- Lets C tools read the templates.
--
--   lint.lua FOLDER TEMPLATE... SPEC...
--
-- Writes the pools of the specs, which between them must hold every line of every template, also
-- once their unreached functions are left out. #line directives lead a compiler's messages back to
-- the templates. For clangd it also writes, for each fragment, all that precedes it in one such
-- pool, and a compile_commands.json.

package.path = "tests/support/?.lua;" .. package.path

local rig = require("rig")

local conditions = require("emit.conditions")
local features = require("emit.features")
local plan = require("emit.plan")
local render = require("emit.render")
local templates = require("emit.templates")

local MOST_HOLES = 30
-- A fragment may call what a later one defines.
local FRAGMENT_FLAGS = "-std=c11 -Wno-undefined-internal -Itests/output/specs"

local folder = arg[1]
local unseen, holes = {}, {}
local is_ever_pruned = {}
local fullest = {} -- for each fragment, the pool that gets the most of it

local function place_of(fragment, number)
    return ("templates/%s:%d"):format(fragment, number)
end

local function add_template(fragment)
    local number = 0
    for line in templates.read(fragment):gmatch("([^\n]*)\n") do
        number = number + 1
        local is_code = line ~= "" and not (line:find("^#if") or line:find("^#e[ln]"))
        unseen[place_of(fragment, number)] = is_code or nil
        local hole = line:match("//> insert (.+)")
        if hole and not holes[hole] then
            holes[hole], holes[#holes + 1] = true, hole
        end
    end
end

-- The places that came out blank. The gap after a section runs into the numbers of the next.
local function blanks_in(source)
    local blanks, fragment, number = {}, nil, nil
    for line in source:gmatch("([^\n]*)\n") do
        local first, file = line:match('^%s*#line (%d+) "(.*)"')
        if first then
            fragment, number = file:match("^templates/(.*)"), tonumber(first)
        elseif fragment then
            local place = place_of(fragment, number)
            blanks[place] = line == "" and blanks[place] ~= false
            number = number + 1
        end
    end
    return blanks
end

local function add_pool(path)
    local pool = rig.read(path)
    local name, has = pool.name, features.of(pool)
    pool.name = "pool"
    local rendered, header, source = pcall(render.pool, pool, true)
    if not rendered then
        rig.give_up(header)
    end
    rig.write_file(("%s/%s/pool.h"):format(folder, name), header)
    rig.write_file(("%s/%s/pool.c"):format(folder, name), source)
    local fragments = { "header.h", "source.c", table.unpack(plan.fragments(pool, has)) }
    local blanks = blanks_in(header .. source)
    for _, fragment in ipairs(fragments) do
        local kept = conditions.resolve(fragment, templates.read(fragment), has)
        for _, line in ipairs(kept) do
            local place = place_of(fragment, line.number)
            if blanks[place] and line.text:find("[;{]$") and not line.text:find("//>") then
                is_ever_pruned[place] = true
            else
                unseen[place] = nil
            end
        end
        if fragment:find("/") and #kept > (fullest[fragment] or { size = 0 }).size then
            fullest[fragment] =
                { size = #kept, name = name, has = has, header = header, source = source }
        end
    end
end

local function prelude_for(fragment, pool)
    local lines = {}
    for name, holds in pairs(pool.has) do
        table.insert(lines, ("#define POOL__HAS_%s %d\n"):format(name, holds and 1 or 0))
    end
    table.sort(lines)
    local _, heading_end = pool.source:find('==== %*/\n\n#line %d+ "templates/' .. fragment)
    -- A fragment that adds only to the header needs only the header's start.
    local before = heading_end and pool.source:sub(1, heading_end)
        or pool.header:match("^(.-struct pool_future {.-\n};\n)") .. "#endif\n"
    return table.concat(lines) .. before:gsub("#line [^\n]*", "")
end

local function write_compile_commands()
    local commands = {}
    for fragment, pool in pairs(fullest) do
        local prelude = ("%s/%s/before_%s.h"):format(folder, pool.name, fragment:gsub("%W", "_"))
        rig.write_file(prelude, prelude_for(fragment, pool))
        local file = "templates/" .. fragment
        local command = ("cc %s -include %s -c %s"):format(FRAGMENT_FLAGS, prelude, file)
        local entry = '{"directory": %q, "file": %q, "command": %q}'
        table.insert(commands, entry:format(os.getenv("PWD"), file, command))
    end
    table.sort(commands)
    local list = "[\n" .. table.concat(commands, ",\n") .. "\n]\n"
    rig.write_file(folder .. "/compile_commands.json", list)
end

for _, path in ipairs({ table.unpack(arg, 2) }) do
    local fragment = path:match("^templates/(.*)")
    if fragment then
        add_template(fragment)
    else
        add_pool(path)
    end
end
write_compile_commands()

local complaints = {}
for place in pairs(unseen) do
    local fault = is_ever_pruned[place] and "reaches" or "gets"
    local complaint = "%s: error: no spec in tests/output/specs %s this line\n"
    table.insert(complaints, complaint:format(place, fault))
end
table.sort(complaints)
if #holes > MOST_HOLES then
    table.insert(complaints, "the templates have too many holes; write an option where it acts\n")
end
io.stderr:write(table.concat(complaints))
os.exit(#complaints == 0)
