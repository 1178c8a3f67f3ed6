// The kinds of chart that the pages share. Sizes are in the units of each <svg>'s own view box.
#include "lab/report/page.h"

#include <math.h>

#define WIDTH 520.0
#define HEIGHT 250.0
#define LEFT 46.0
#define RIGHT 502.0
#define TOP 10.0
#define BOTTOM 224.0
#define BAR_ROW 28.0
#define BAR_LEFT 128.0
#define BAR_LENGTH 284.0
#define LETTER_WIDTH 7.0
#define LONGEST_LABEL 17 // Characters.

static void begin_svg(lab_page *page, double width, double height, const char *description) {
  lab_put(page, "<svg viewBox='0 0 %.0f %.0f' role='img' aria-label='", width, height);
  lab_say(page, "%s", description);
  lab_put(page, "'>");
}

static double share_of(lab_axis axis, double value) {
  return axis.high > axis.low ? fmin(fmax((value - axis.low) / (axis.high - axis.low), 0), 1) : 0;
}

double lab_chart_x(const lab_chart *chart, double value) {
  return LEFT + (RIGHT - LEFT) * share_of(chart->x, value);
}

double lab_chart_y(const lab_chart *chart, double value) {
  return BOTTOM - (BOTTOM - TOP) * share_of(chart->y, value);
}

// Writes the round values at which an axis is labelled, and returns how many there are.
static int find_marks(lab_axis axis, double marks[8]) {
  double rough = (axis.high - axis.low) / 6.5;
  if (!(rough > 0)) return 0;
  double step = pow(10, floor(log10(rough)));
  double times = rough / step;
  step *= 1 + (times > 1) + 3 * (times > 2) + 5 * (times > 5);
  int count = 0;
  for (; count < 8; count++) {
    marks[count] = (ceil(axis.low / step - 1e-9) + count) * step;
    if (marks[count] > axis.high + step * 1e-9) break;
  }
  return count;
}

void lab_begin_chart(const lab_chart *chart, const char *description) {
  begin_svg(chart->page, WIDTH, HEIGHT, description);
  double marks[8];
  for (int i = find_marks(chart->y, marks) - 1; i >= 0; i--) {
    double y = lab_chart_y(chart, marks[i]);
    lab_put(chart->page, "<path class='rule' d='M%g %.1fH%g'/><text x='%g' y='%.1f' text-anchor='end'>%g%s</text>",
            LEFT, y, RIGHT, LEFT - 7, y + 4, marks[i] * chart->y.scale, chart->y.unit);
  }
  for (int i = find_marks(chart->x, marks) - 1; i >= 0; i--) {
    lab_put(chart->page, "<text x='%.1f' y='%g' text-anchor='middle'>%g%s</text>", lab_chart_x(chart, marks[i]),
            BOTTOM + 19, marks[i] * chart->x.scale, chart->x.unit);
  }
}

void lab_draw_curve(const lab_chart *chart, const json_t *points, size_t count, double (*x_of)(const json_t *point),
                    const char *key, const char *colour) {
  lab_put(chart->page, "<polygon class='band %s' points='", colour);
  for (size_t i = 0; i < 2 * count; i++) {
    const json_t *point = json_array_get(points, i < count ? i : 2 * count - 1 - i);
    lab_interval value = lab_interval_at(point, key);
    lab_put(chart->page, "%.1f,%.1f ", lab_chart_x(chart, x_of(point)),
            lab_chart_y(chart, i < count ? value.high : value.low));
  }
  lab_put(chart->page, "'/><polyline class='line %s' points='", colour);
  for (size_t i = 0; i < count; i++) {
    const json_t *point = json_array_get(points, i);
    lab_put(chart->page, "%.1f,%.1f ", lab_chart_x(chart, x_of(point)),
            lab_chart_y(chart, lab_interval_at(point, key).mean));
  }
  lab_put(chart->page, "'/>");
}

// Ends an open <text> with a label that is cut to fit. The whole of it shows under the pointer.
static void end_label(lab_page *page, const char *label) {
  int bytes = 0;
  for (int characters = 0; label && label[bytes]; bytes++) {
    characters += ((unsigned char)label[bytes] & 0xC0) != 0x80;
    if (characters > LONGEST_LABEL) break;
  }
  if (label) lab_say(page, "%.*s", bytes, label);
  if (label && label[bytes]) {
    lab_put(page, "&hellip;<title>");
    lab_say(page, "%s", label);
    lab_put(page, "</title>");
  }
  lab_put(page, "</text>");
}

void lab_begin_bars(lab_page *page, size_t count, const char *description) {
  begin_svg(page, WIDTH, BAR_ROW * (double)count, description);
}

void lab_draw_bar(lab_page *page, size_t row, const char *label, lab_interval value, lab_axis axis,
                  const char *colour) {
  double y = BAR_ROW * ((double)row + 0.5);
  lab_put(page, "<text class='ink' x='%g' y='%g' text-anchor='end'>", BAR_LEFT - 8, y + 4);
  end_label(page, label);
  lab_put(page, "<rect class='track' x='%g' y='%g' width='%g' height='18' rx='3'/>", BAR_LEFT, y - 9, BAR_LENGTH);
  lab_put(page, "<rect class='fill %s' x='%g' y='%g' width='%.1f' height='18' rx='3'/>", colour, BAR_LEFT, y - 9,
          BAR_LENGTH * share_of(axis, value.mean));
  lab_put(page, "<path class='whisker' d='M%.1f %gv8m0-4H%.1fm0-4v8'/>",
          BAR_LEFT + BAR_LENGTH * share_of(axis, value.low), y - 4, BAR_LEFT + BAR_LENGTH * share_of(axis, value.high));
  lab_put(page, "<text x='%g' y='%g'><tspan class='ink'>%.1f%s</tspan> &plusmn;%.1f</text>", BAR_LEFT + BAR_LENGTH + 10,
          y + 4, value.mean * axis.scale, axis.unit, lab_error_of(value) * axis.scale);
}

static void draw_cell(lab_page *page, const char *colour, lab_interval share, bk_vec2 at, bk_vec2 size) {
  lab_put(page, "<g><title>%.1f%% (95%% interval %.1f%% to %.1f%%)</title>", 100 * share.mean, 100 * share.low,
          100 * share.high);
  lab_put(page, "<rect class='fill %s' x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='4' opacity='%.2f'/>", colour,
          at.x + 1, at.y + 1, size.x - 2, size.y - 2, 0.05 + 0.7 * share.mean);
  lab_put(page, "<text%s x='%.1f' y='%.1f' text-anchor='middle'>%.0f%%</text></g>",
          share.mean > 0 ? " class='ink'" : "", at.x + size.x / 2, at.y + size.y / 2 + 4, 100 * share.mean);
}

void lab_draw_heat_map(lab_page *page, const lab_heat_map *map) {
  size_t columns = json_array_size(map->column_labels);
  double rows = (double)json_array_size(map->row_labels);
  bk_vec2 size = {fmax(38, (WIDTH - BAR_LEFT - 30) / (double)columns), rows > 5 ? 30 : 42};
  // Labels slant only where a column is too narrow to hold one.
  bool is_slanted = false;
  LAB_EACH(label, map->column_labels) is_slanted |= LETTER_WIDTH * (double)json_string_length(label) > size.x;
  double top = is_slanted ? 76 : 24;
  begin_svg(page, BAR_LEFT + size.x * (double)columns + 30, top + size.y * rows, map->description);
  LAB_EACH(label, map->column_labels) {
    lab_put(page, "<text transform='translate(%.1f %g)%s'>", BAR_LEFT + size.x * ((double)label_index + 0.5), top - 8,
            is_slanted ? " rotate(-45)" : "' text-anchor='middle");
    end_label(page, json_string_value(label));
  }
  LAB_EACH(label, map->row_labels) {
    double y = top + size.y * (double)label_index;
    lab_put(page, "<text class='ink' x='%g' y='%.1f' text-anchor='end'>", BAR_LEFT - 8, y + size.y / 2 + 4);
    end_label(page, json_string_value(label));
    for (size_t column = 0; column < columns; column++) {
      bk_vec2 at = {BAR_LEFT + size.x * (double)column, y};
      draw_cell(page, map->colour, map->shares[label_index * columns + column], at, size);
    }
  }
  lab_put(page, "</svg>");
}
