-- Draws a panel of bars for each comparison, with gnuplot.

local report = require("spec.report")

local COLUMNS, PANEL_WIDTH, PANEL_HEIGHT = 3, 320, 165
local OURS, THEIRS = 0x1f6feb, 0xafb8c1

local OPENING = [[
set terminal svg size %d,%d font "Helvetica,Arial,sans-serif,12" background "white"
set output '%s'
set multiplot layout %d,%d
unset key; unset xtics; unset border
set ytics scale 0 nomirror
set lmargin 13; set rmargin 1; set tmargin 3.4; set bmargin 0.3
set yrange [6.5:0.5]
set style fill solid noborder
]]

local PANEL = [[
$bars << END
%s
END
set label 1 "{/:Bold %s}: %s" at graph 0, 1 offset -11, 2
set label 2 "%s" at graph 0, 1 offset -11, 0.9 textcolor "#57606a"
set xrange [0:%f]
plot $bars using 3:1:(0):3:($1 - 0.36):($1 + 0.36):5:ytic(2) with boxxyerror lc rgb variable, \
     $bars using 3:1:4 with labels left offset 0.5, 0
]]

local CAPTION = [[
set label 1 "{/:Bold Shorter is better}" at graph 0, 1 offset -11, 0
set label 2 "%s" at graph 0, 1 offset -11, -1.4 noenhanced
unset ytics
plot [0:1] -1
unset multiplot
]]

---@class Panel
---@field comparison Comparison
---@field results Result[]

---@param panel Panel
---@return string
local function script_of(panel)
    local bars, longest = {}, 0
    for i, result in ipairs(panel.results) do
        local text, colour = report.number(result.median), i == 1 and OURS or THEIRS
        bars[i] = ('%d "%s" %f "%s" %d'):format(i, result.label, result.median, text, colour)
        longest = math.max(longest, result.median)
    end
    local about = panel.comparison
    return PANEL:format(
        table.concat(bars, "\n"),
        about.name,
        about.title,
        about.unit,
        longest * 1.35
    )
end

---@param path string
---@param panels Panel[]
---@param caption string[] lines
---@return boolean? drawn
return function(path, panels, caption)
    local rows = math.ceil((#panels + 1) / COLUMNS)
    local width, height = COLUMNS * PANEL_WIDTH, rows * PANEL_HEIGHT
    local script = { OPENING:format(width, height, path:gsub("'", "''"), rows, COLUMNS) }
    for _, panel in ipairs(panels) do
        table.insert(script, script_of(panel))
    end
    table.insert(script, CAPTION:format((table.concat(caption, "\\n"):gsub('["`]', ""))))
    local gnuplot = assert(io.popen("gnuplot", "w"))
    gnuplot:write(table.concat(script))
    return (gnuplot:close())
end
