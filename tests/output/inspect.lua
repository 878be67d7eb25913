-- What binutils and ctags see in generated code.

local inspect = {}

local INDIRECT = {
    "%f[%w]callq?%s+%*", -- x86
    "%f[%w]jmpq?%s+%*",
    "%sbl?r%s+x%d", -- AArch64
}

function inspect.indirect_branches(folder, object)
    local found = {}
    for _, line in ipairs(folder:lines("objdump --disassemble --no-show-raw-insn " .. object)) do
        for _, pattern in ipairs(INDIRECT) do
            found[#found + 1] = line:find(pattern) and line or nil
        end
    end
    return found
end

local function tags(folder, kinds, files)
    local names = {}
    -- ctags takes the prototype `void (name)(void);` for a variable.
    folder:run([[sed -E 's/^([a-z][^(]*)\((\w+)\)\(/\1\2(/' ]] .. files .. " >tagged.txt")
    local command = "ctags-universal -x --language-force=C --extras=-{anonymous} --if0=yes "
        .. "-D '_Atomic(type)=type' -D '_Alignas(n)=' -D '_Static_assert(...)=' "
        .. "-D '__attribute__(list)=' --_xformat=%N --kinds-C="
    for _, name in ipairs(folder:lines(command .. kinds .. " tagged.txt | sort -u")) do
        names[#names + 1] = name
    end
    return names
end

-- Macros, enumerators, functions, tags, typedefs and variables, in every branch of an #if.
-- Prototypes are left out: those without a definition are the user's own tasks and hooks.
function inspect.file_scope_names(folder, files)
    return tags(folder, "defgstuv", files)
end

-- Local variables, parameters and struct members.
function inspect.inner_names(folder, files)
    return tags(folder, "lzm", files)
end

return inspect
