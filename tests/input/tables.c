// Tables as people save them give the same particles as a clean one, or the cause and the line.
#include "scene/scene.h"
#include "support/scratch.h"

#define DOMAIN "domain: {min: [-9, -9, -9], max: [9, 9, 9]}\n"
#define FILLED BYTES(DOMAIN "fluid: {spacing: 0.1, fill: [{file: d\xC3\xA9 rows.csv}]}")

static void write_table(span table) {
    scratch_file("d\xC3\xA9 rows.csv", table);
}

// Every table below holds these.
static const double positions[2][3] = {{1.5, 2, -3}, {0.25, 5, 6}};
static const float velocities[2][3] = {{1, 0, 0}, {0, -0.5F, 2}};

static void assert_reads(span table, bool moving) {
    write_table(table);
    shoal_scene *scene = scratch_scene(FILLED);
    const scene_particles *read = scene->fluid.fills[0].particles;
    if (read->count != 2 || moving != (read->velocity != NULL)) {
        fail_msg("%zu rows from:\n%s", read->count, table.start);
    }
    assert_memory_equal(read->position, positions, sizeof positions);
    if (moving) {
        assert_memory_equal(read->velocity, velocities, sizeof velocities);
    }
    shoal_scene_destroy(scene);
}

static void assert_all_read(const char *const *tables, bool moving) {
    for (; *tables; tables++) {
        assert_reads(span_of(*tables), moving);
        for (saved_as way = 0; way < WAYS_TO_SAVE; way++) {
            assert_reads(saved(*tables, way), moving);
        }
    }
}

#define ALL_READ(moving, ...) assert_all_read((const char *const[]){__VA_ARGS__, NULL}, moving)

static void any_separator_and_decimal_mark(void **state) {
    (void)state;
    ALL_READ(false, "x,y,z\n1.5,2,-3\n0.25,5,6\n", "x;y;z\n1.5;2;-3\n0.25;5;6",
             "x\ty\tz\n1.5\t2\t-3\n0.25\t5\t6\n", "  x  y   z\n  1.5  2 -3 \n .25\t5  +6\n",
             "x, y, z,\n1.5, 2, -3,\n0.25, 5, 6,\n", "x;y;z\n1,5;2;-3\n0,25;5,0;6\n",
             "x\ty\tz\n1,5\t2\t-3\n2,5E-01\t5\t6\n", "x y z\n1,5 2 -3\n0,25 5 6\n",
             "sep=;\nx;y;z\n1,5;2;-3\n0,25;5;6\n", "x y z\n1.5D0 2. -3\n2.5d-1 5 6\n\x1A",
             "| x | y | z |\n|---|---|---|\n| 1.5 | 2 | -3 |\n| 0.25 | 5 | 6 |\n");
}

#define NBSP NO_BREAK_SPACE
#define NARROW_NBSP "\xE2\x80\xAF"

static void cells_padded_with_no_break_spaces(void **state) {
    (void)state;
    assert_reads(BYTES("x," NBSP "y,z" NBSP "[m]\n" NBSP "1.5,2" NBSP ",-3" NBSP "\n0.25,5,6\n"),
                 false);
    assert_reads(BYTES(NBSP "# 9 9 9\n1.5 " NBSP " 2 -3" NARROW_NBSP "\n" NBSP "\n0.25 5 6\n"),
                 false);
    assert_reads(BYTES("x;y;z\n" NBSP "\"1,5\"" NBSP ";\"" NBSP "2" NBSP "\";-3\n0,25;5;6\n"),
                 false);
    assert_reads(BYTES("x;y;z\n1,5\xA0;2;-3\n0,25;5;6\n"), false); // in Latin-1
}

static void quotes(void **state) {
    (void)state;
    ALL_READ(false, "\"x\",\"y\",\"z\"\n\"1.5\",\"2\",\"-3\"\n\"0.25\",\"5\",\"6\"\n",
             "x,y,z\n\"1,5\",2,-3\n\"0,25\",5,6\n", "'x','y','z'\n'1.5','2','-3'\n'0.25',5,6\n",
             "note,x,y,z\n\"a, \"\"b\"\"\nc\",1.5,2,-3\n5\" pipe,0.25,5,6\n");
}

static void a_stray_quote_swallows_no_row(void **state) {
    (void)state;
    ALL_READ(false, "x,y,z,note\n1.5,2,-3,\"open\n0.25,5,6,b\n",
             "x,y,z,note\n1.5,2,-3,\"big\" one\n0.25,5,6,\"b\"\n",
             "\"A title\nz,y,x,note\n-3,2,1.5,5\"\n6,5,0.25,b\n",
             "x y z note\n1.5 2 -3 5\" # a\n0.25 5 6 \"b\nc\" # d\n",
             "x,y,z\n1.5,2,-3 # a,\"b\n0.25,5,6 # c\"\n");
}

static void units_are_converted(void **state) {
    (void)state;
    ALL_READ(
        false, "x (mm),y [cm],z(km)\n1500,200,-0.003\n250,500,0.006\n",
        "x_mm y_mm Pos.z_m\n1500 2000 -3\n250 5000 6\n", "\"x\n(mm)\",y,z\n1500,2,-3\n250,5,6\n",
        "x / mm;y in cm;z\n1500;200;-3\n250;500;6\n", "x,y,z\nmm,[cm],-\n1500,200,-3\n250,500,6\n",
        "x,y,z,note\nmm,cm,none,n/a\n1500,200,-3,a\n250,500,6,b\n",
        "x,y,z\n# mm,cm,\n1500,200,-3\n250,500,6\n",
        "# x y z\n# units: mm cm m\n1500 200 -3\n250 500 6\n", "mm,cm,m\n1500,200,-3\n250,500,6\n",
        ("ply\nformat ascii 1.0\nelement vertex 2\nproperty float x_mm\nproperty float y\n"
         "property float z\nend_header\n1500 2 -3\n250 5 6\n"));
    ALL_READ(true,
             "x,y,z,vx (mm/s),vy_cm_per_s,vz [m ms^-1]\n1.5,2,-3,1000,0,0\n0.25,5,6,0,-50,0.002",
             "x,y,z,x-velocity,y-velocity,z-velocity\n1.5,2,-3,1,0,0\n0.25,5,6,0,-0.5,2\n");
}

static void a_comma_is_decimal_between_semicolons_or_where_a_number_shows_it(void **state) {
    (void)state;
    ALL_READ(false, "x\ty\tz\n1,500\t2,000\t-3,000\n0,250\t5,000\t6,000\n",
             "x;y;z\n1,500;2,000;-3,000\n0,250;5;6\n");
}

static void any_order_and_case_with_extra_columns(void **state) {
    (void)state;
    ALL_READ(false, "Z,mass,X,Y\n-3,,1.5,2\n6,n/a,0.25,5\n",
             "x;y;z;note\n1.5;2;-3;4,5,6,7,8\n0.25;5;6\n",
             "x [m] y [m] z [m]\n1.5 2 -3\n0.25 5 6\n", "x,y,z,v\n1.5,2,-3,9\n0.25,5,6,9\n");
    ALL_READ(true, "VZ,vy,Vx,z,y,x\n0,0,1,-3,2,1.5\n2,-0.5,0,6,5,0.25\n",
             "x (m),y (m),z (m),u,v,w\n1.5,2,-3,1,0,0\n0.25,5,6,0,-0.5,2\n");
}

static void title_comment_and_empty_rows(void **state) {
    (void)state;
    ALL_READ(false, "Run 12, 2024\n\n# a drop\nx,y,z\n\n1.5,2,-3\n,,\n# 9,9,9\n0.25,5,6 # last\n\n",
             "2024;10;5\n;;\nx;y;z\nm;m;m\n1,5;2;-3\n0,25;5;6\n",
             "% made\n// here\n1.5 2 -3\n0.25 5 6\n", "Drop number 3\n1.5 2 -3\n0.25 5 6\n",
             "2\n1.5 2 -3\n0.25 5 6\n", "# made by hand\n1.5 2 -3\n0.25 5 6\n",
             "Initial particle positions\n1.5,2,-3\n0.25,5,6\n",
             "# x y z in metres, 5 mm apart\n1.5 2 -3\n0.25 5 6\n",
             "x y z\n# in the tank\n1.5 2 -3\n0.25 5 6\n",
             "x y z\n# h is depth\n1.5 2 -3\n0.25 5 6\n",
             "x,y,z\n# left,block\n1.5,2,-3\n0.25,5,6\n",
             "x [SI],y,z\nfloat,float,int\n1.5,2,-3\n0.25,5,6\n");
    assert_reads(BYTES("H\xF6he in m\nx;y;z\r\r\n1,5;2;-3\r\r\n0,25;5;6\r\r\n"), false);
}

static void prose_with_a_word_for_each_column_is_a_title(void **state) {
    (void)state;
    static const char *const titles[] = {
        "# initial particle positions",
        "Initial particle positions",
        "# Dam Break Test",
        "# a water drop",
        "# positions in metres",
        "# Dam break, case A, coarse",
        "# author: Jane Q Doe",
        "# made 2024-01-05 12:00:01",
        "# Anfangslage der Teilchen",
        "# particles in the x-z plane",
        "# pressure and density not included",
        "# y is up, x along the tank",
        "# position (x, y, z)",
        "# x y",
        "# stirred at 5 rpm, torque in Nm",
    };
    for (size_t i = 0; i < LENGTH_OF(titles); i++) {
        assert_reads(printed("%s\n1.5 2 -3\n0.25 5 6\n", titles[i]), false);
    }
    ALL_READ(false, "x y z\n# second water block\n1.5 2 -3\n0.25 5 6\n",
             "x,y,z\nm,m,m\nSmp,Smp,Avg\n1.5,2,-3\n0.25,5,6\n",
             "x,y,z\nfloat64,float64,int64\nmm,m,m\n1500,2,-3\n250,5,6\n");
}

static void a_remark_in_brackets_is_no_unit_and_hides_none(void **state) {
    (void)state;
    ALL_READ(false, "x (world),y,z (up),p (gauge)\n1.5,2,-3,0\n0.25,5,6,0\n",
             "x (world) [mm];y (cm, world);z (up) km\n1500;200;-0.003\n250;500;0.006\n");
    assert_reads(BYTES("x\uFF08mm\uFF09,y\uFF3Bcm\uFF3D,z\n1500,200,-3\n250,500,6\n"), false);
}

static void no_header(void **state) {
    (void)state;
    ALL_READ(false, "1.5,2,-3\n0.25,5,6\n", "1,5;2;-3\n0,25;5;6\n", "1,5 2 -3\n0,25 5 6\n");
    ALL_READ(true, "1.5,2,-3,1,0,0\n0.25,5,6,0,-0.5,2\n");
}

static void a_row_that_counts_up_is_data_below_a_header_or_alone(void **state) {
    (void)state;
    static const char *const tables[] = {"0,1,2\n", "x,y,z\n0,1,2\n3,4,5\n",
                                         "# x y z\n0 1 2\n3 4 5"};
    for (size_t i = 0; i < LENGTH_OF(tables); i++) {
        write_table(span_of(tables[i]));
        shoal_scene *scene = scratch_scene(FILLED);
        assert_memory_equal(scene->fluid.fills[0].particles->position, ((double[]){0, 1, 2}),
                            sizeof(double[3]));
        shoal_scene_destroy(scene);
    }
}

static void headers_of_numpy_pandas_r_and_paraview(void **state) {
    (void)state;
    ALL_READ(false, "# z y x\n-3.000000000000000000e+00 2.0e+00 1.5e+00\n6.0e+00 5.0e+00 2.5e-01\n",
             "# z,y,x\n-3 2 1.5\n6 5 0.25\n", "# columns: z y x\n-3 2 1.5\n6 5 0.25\n",
             ",x,y,z\n0,1.5,2,-3\n1,0.25,5,6\n", ",0,1,2\n0,1.5,2,-3\n1,0.25,5,6\n",
             "Unnamed: 0,x,y,z\n0,1.5,2,-3\n1,0.25,5,6\n",
             "      x  y  z\n0  1.50  2 -3\n1  0.25  5  6\n",
             "\"x\" \"y\" \"z\"\n\"1\" 1.5 2 -3\n\"2\" 0.25 5 6\n");
    ALL_READ(
        true,
        "\"velocity:0\",\"velocity:1\",\"velocity:2\",\"Points:0\",\"Points:1\",\"Points:2\"\n"
        "1,0,0,1.5,2,-3\n0,-0.5,2,0.25,5,6\n",
        "Point ID,Points_0,Points_1,Points_2,Points_Magnitude,velocity_0,velocity_1,velocity_2\n"
        "0,1.5,2,-3,9,1,0,0\n1,0.25,5,6,9,0,-0.5,2\n");
}

static void vertices_of_a_ply_file(void **state) {
    (void)state;
    ALL_READ(
        false,
        "ply\nformat ascii 1.0\nelement vertex 2\nproperty double z\nproperty float x\n"
        "property float y\nproperty uchar red\nelement face 1\n"
        "property list uchar int vertex_indices\nend_header\n-3 1.5 2 255\n6 0.25 5 0\n3 0 1 0\n");
}

static void what_is_wrong_or_ambiguous_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "has no rows of numbers"},
        {"x,y,z\n", "has no rows of numbers"},
        {"x,y\n1,2", "csv:1: there is no column 'z' among 'x', 'y'"},
        {"a,b,c\n1,2,3", "csv:1: there is no column 'x'"},
        {"x,y,z,X\n1,2,3,4", "csv:1: two columns are named"},
        {"x,y,z\n1,5,2,5,3,5",
         "csv:2: this row has 6 fields and the table 3 columns; decimal commas"},
        {"1,5,2,5,3,5", "csv:1: these commas could separate columns or be decimal commas"},
        {"x;y;z\n1.000;2,5;3", "csv:2: '2,5' has ',' where earlier numbers have '.'"},
        {"0,1,2\n1.5,2.5,3.5", "csv:1: this could be a row of data or pandas'"},
        {"0,1,2\n3,4,5", "csv:1: this could be a row of data or pandas'"},
        {"0;1;2\n1,5;2;3", "csv:1: this could be a row of data or pandas'"},
        {"1 2 3 4", "csv:1: it is not clear what these columns are"},
        {"# z,y,x,mass\n1,2,3", "csv:1: this names other columns"},
        {"x [pt],y,z\n1,2,3", "csv:1: the column 'x [pt]' is in 'pt', which is no known unit"},
        {"x\",y,z\n1,2,3", "is in '\"', which is no known unit"},
        {"x,y %,z\n1,2,3", "is in '%', which is no known unit"},
        {"x (NM),y,z\n1,2,3", "csv:1: the column 'x (NM)' is in 'NM', which is no known unit"},
        {"x,y,z\nm,[s],m\n1,2,3", "csv:2: the column 'y' is in 's', which is no known unit of le"},
        {"x,y,z\n# pt,pt,pt\n1,2,3", "csv:2: the column 'x' is in 'pt'"},
        {"x y z\n# mm mm pt\n1 2 3", "csv:2: the column 'z' is in 'pt'"},
        {"x y z\n# pt pt pt\n1 2 3", "csv:2: the column 'x' is in 'pt'"},
        {"# x y z [mm]\n1 2 3", "csv:1: the unit of 'z [mm]' may be meant for 'x' too"},
        {"x,y,z,u,v,w in cm/s\n1,2,3,4,5,6", "the unit of 'w in cm/s' may be meant for 'u' too"},
        {"x_mm,y,z\ncm,m,m\n1,2,3", "csv:2: the column 'x' is in 'cm', which is its second unit"},
        {"x,y,z,vx (m/s^2)\n1,2,3,4", "is in 'm/s^2', which is no known unit of speed"},
        {"x_pt y_pt z_pt\n1 2 3", "csv:1: there is no column 'x' among 'x_pt'"},
        {"east north up\n1 2 3", "csv:1: there is no column 'x' among 'east', 'north', 'up'"},
        {"# east north up\n\n1,2,3", "pass over it with 'skip: 1'"},
        {"# col1 col2 col3\n1 2 3", "csv:1: there is no column 'x'"},
        {"# xp, zp, yp\n1 2 3", "csv:1: there is no column 'x'"},
        {"# first second x\n1 2 3", "csv:1: there is no column 'y'"},
        {"# x/pt, y/pt, z/pt\n1 2 3", "csv:1: there is no column 'x'"},
        {"# breit,hoch,tief\n1 2 3", "csv:1: there is no column 'x'"},
        {"# \u9AD8\u5EA6 \u5BBD\u5EA6 \u6DF1\u5EA6\n1 2 3", "csv:1: there is no column 'x'"},
        {"Breite Hoehe Tiefe\n1 2 3", "csv:1: there is no column 'x'"},
        {"# x [m] z [m]\n1 2 3", "csv:1: this names other columns"},
        {"a;b;c\n---\n1 2 3", "csv:1: there is no column 'x'"},
        {"\"a\" \"b\"\n\"1\" 1.5 2", "csv:1: there is no column 'x'"},
        {"# z and y, then x\n1,2,3", "csv:1: this names other columns"},
        {"Lengths are in mm\n1,2,3", "csv:1: this mentions 'mm'"},
        {"x,y,z\nn/a,n/a,n/a\n1,2,3", "csv:2: 'n/a' in column 1"},
        {"x,y,z\nlost,lost,lost\n1,2,3", "csv:2: the column 'x' is in 'lost'"},
        {"x\ty\tz\n0\t0\t0\n1\t1,000\t5", "csv:3: '1,000' is ambiguous"},
        {"x,y,z\n\"-12,500\",0,0", "csv:2: '-12,500' is ambiguous"},
        {"x,y,z\n0,\"1,234.5\",0", "'decimal' beside 'file'"},
        {"x,y,z\n1,2,3\n\n4,5", "csv:4: column 3 is empty"},
        {"x y z\n1 2 3\n4 5", "csv:3: this row has 2 fields"},
        {"x,y,z\n1,nan,3", "csv:2: 'nan' in column 2 is not a finite number"},
        {"x,y,z\n1,2,1e30", "csv:2: '1e30' in column 3"},
        {"x,y,z\nNA,NA,NA\n1,2,3", "csv:2: 'NA' in column 1"},
        {"x,y,z\n1,2,3\n#DIV/0!,2,3", "csv:3: '#DIV/0!' in column 1"},
        {"x;y;z\n1" NBSP "000;2" NBSP "000;3" NARROW_NBSP "000\n1;2;3",
         "csv:2: '1" NBSP "000' in column 1 is not a finite number; it has a no-break space"},
        {"1" NBSP "2" NBSP "3", "no-break spaces do not separate columns"},
        {"ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
         "property float z\nend_header\n1 2 3 9\n4 5 6 9\n",
         "vertex 2 of 2: it begins within a line"},
        {"oops,2,3\n1,2,3", "csv:1: 'oops' in column 1"},
        {"x,y,z,n\n1,2,3,\"a\nb\"\nTotal,2,3,", "csv:4: 'Total' in column 1"},
        {"x,y,z,density\n1,2,3,-1", "csv:2: densities must all be above 0"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        write_table(span_of(cases[i][0]));
        assert_contains(scratch_refusal(FILLED), cases[i][1]);
        assert_contains(last_error.message, "s.yaml:2:37: fluid.fill.0.file: ");
    }
    write_table(BYTES("PK\3\4\24\0\6\0"));
    assert_contains(scratch_refusal(FILLED), "save a spreadsheet as CSV");
}

static void each_group_takes_its_own_rows(void **state) {
    (void)state;
    scratch_file("all.csv", BYTES("id,group,x,y,z,density,pressure\n0,fluid,1,0,0,1001,5\n"
                                  "1,\"a, b\",2,0,0,0,0\n2,'=c,3,0,0,0,0\n3,'=c,4,0,0,0,0\n"));
    shoal_scene *scene = scratch_scene(BYTES(
        DOMAIN
        "fluid: {spacing: 0.1, fill: [{file: all.csv}]}\n"
        "flocks: [{name: 'a, b', spawn: {file: all.csv}}, {name: =c, spawn: {file: all.csv}}]"));
    assert_int_equal(scene->fluid.fills[0].particles->count, 1);
    assert_near(scene->fluid.fills[0].particles->density[0], 1001, 0);
    assert_near(scene->fluid.fills[0].particles->pressure[0], 5, 0);
    assert_int_equal(scene->flocks[0].count, 1);
    assert_int_equal(scene->flocks[1].count, 2);
    assert_near(scene->flocks[1].particles->position[1][0], 4, 0);
    shoal_scene_destroy(scene);
}

static void a_flat_scene_needs_no_z(void **state) {
    (void)state;
    const span flat =
        BYTES("{dimensions: 2, domain: {max: [9, 9]}, flocks: {spawn: {file: f.csv}}}");
    scratch_file("f.csv", BYTES("1.5 2 3 4\n"));
    shoal_scene *scene = scratch_scene(flat);
    assert_near(scene->flocks[0].particles->position[0][2], 0, 0);
    assert_near(scene->flocks[0].particles->velocity[0][1], 4, 0);
    shoal_scene_destroy(scene);
    scratch_file("f.csv", BYTES("x,y,z\n1,2,0\n1,2,3\n"));
    assert_contains(scratch_refusal(flat), "f.csv:3: z varies, but the scene is 2-D");
}

static void a_motion_has_rising_times(void **state) {
    (void)state;
    const span moved = BYTES("{domain: {max: [1, 1, 1], motion: {file: m.csv}}, flocks: {}}");
    scratch_file("m.csv", saved("Angle [deg];Time [s];Y\n0;0;0\n-4,5;0,5;0,1\n", UTF16_LITTLE));
    shoal_scene *scene = scratch_scene(moved);
    assert_int_equal(scene->domain.motion.table_rows, 2);
    assert_memory_equal(&scene->domain.motion.table[1], (&(scene_waypost){0.5, {0, 0.1, 0}, -4.5}),
                        sizeof(scene_waypost));
    shoal_scene_destroy(scene);
    scratch_file("m.csv", BYTES("t,x\n0,0\n1,1\n1,2\n"));
    assert_contains(scratch_refusal(moved), "m.csv:4: the time must be later");
    scratch_file("m.csv", BYTES("t,height\n0,0\n"));
    assert_contains(scratch_refusal(moved), "needs a column x, y, z or angle");
}

int main(void) {
    if (!enter_test_locale()) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_separator_and_decimal_mark),
        cmocka_unit_test(cells_padded_with_no_break_spaces),
        cmocka_unit_test(quotes),
        cmocka_unit_test(a_stray_quote_swallows_no_row),
        cmocka_unit_test(units_are_converted),
        cmocka_unit_test(a_comma_is_decimal_between_semicolons_or_where_a_number_shows_it),
        cmocka_unit_test(any_order_and_case_with_extra_columns),
        cmocka_unit_test(title_comment_and_empty_rows),
        cmocka_unit_test(prose_with_a_word_for_each_column_is_a_title),
        cmocka_unit_test(a_remark_in_brackets_is_no_unit_and_hides_none),
        cmocka_unit_test(no_header),
        cmocka_unit_test(a_row_that_counts_up_is_data_below_a_header_or_alone),
        cmocka_unit_test(headers_of_numpy_pandas_r_and_paraview),
        cmocka_unit_test(vertices_of_a_ply_file),
        cmocka_unit_test(what_is_wrong_or_ambiguous_is_named_with_its_line),
        cmocka_unit_test(each_group_takes_its_own_rows),
        cmocka_unit_test(a_flat_scene_needs_no_z),
        cmocka_unit_test(a_motion_has_rising_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
