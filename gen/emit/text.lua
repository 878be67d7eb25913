-- Small pieces of C that speak of a task.

local fragments = require("emit.fragments")

local text = {}

---Fills in `$name` from `values`, after the template has been given the pool's prefix.
---@param pool Pool
---@param template string
---@param values? table<string, string>
---@return string
function text.format(pool, template, values)
    return (
        fragments.rename(template, pool.name):gsub("%$(%a+)", function(key)
            return assert(values and values[key], key)
        end)
    )
end

---@param ctype string such as "int" or "char *"
---@param name string
---@return string
function text.typed(ctype, name)
    return ctype .. (ctype:find("%*$") and "" or " ") .. name
end

---@param task Task
---@param show fun(parameter: Parameter): string
---@param separator string
---@return string
function text.each_parameter(task, show, separator)
    local shown = {}
    for index, parameter in ipairs(task.parameters) do
        shown[index] = show(parameter)
    end
    return table.concat(shown, separator)
end

---@param task Task
---@param form "declaration"|"member"
---@return string
function text.parameter_list(task, form)
    local list = text.each_parameter(task, function(parameter)
        return parameter[form]
    end, ", ")
    return list == "" and "void" or list
end

---@param pool Pool
---@param task Task
---@return string
function text.kind(pool, task)
    return (pool.name .. "_task_" .. task.name):upper()
end

---@param pool Pool
---@param task Task
---@return string
function text.constructor(pool, task)
    return pool.name .. "_task_" .. task.name
end

---@param pool Pool
---@param task Task
---@param parameter Parameter
---@return string
function text.argument(pool, task, parameter)
    return ("%s__task->args.%s.%s"):format(pool.name, task.name, parameter.name)
end

---@param pool Pool
---@param task Task
---@param callee string
---@return string
function text.call(pool, task, callee)
    local arguments = text.each_parameter(task, function(parameter)
        return text.argument(pool, task, parameter)
    end, #task.parameters > 2 and ",\n        " or ", ")
    return ("%s(%s)"):format(callee, arguments)
end

return text
