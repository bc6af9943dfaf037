//! `render`, with its files decoded again.

use std::fs::{self, File};
use std::io::BufReader;

use itertools::{Itertools, iproduct};
use puzzle_core::Day;

use crate::test_folder::TestFolder;

struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Picture {
    fn render(arguments: &str, input: &str) -> Self {
        let folder = TestFolder::new();
        folder.pipe(&format!("render {arguments} - -o out.png"), input).gives(0, "");
        let mut decoder =
            png::Decoder::new(BufReader::new(File::open(folder.path("out.png")).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    /// The symbol of the state that has this pixel's colour.
    fn symbol(&self, day: Day, x: usize, y: usize) -> char {
        let colour = &self.pixels[3 * (y * self.width + x)..][..3];
        day.style
            .unwrap()
            .states
            .iter()
            .find(|state| state.colour == colour)
            .map_or('?', |state| state.symbol)
    }
}

#[test]
fn a_png_of_a_hall_shows_every_cell() {
    for rounds in ["", "--rounds 2"] {
        let picture = Picture::render(&format!("11 {rounds}"), day11_seats::EXAMPLE);
        let row = |y: usize| {
            (0..10)
                .map(|x| picture.symbol(day11_seats::DAY, 40 * x + 20, 40 * y + 20))
                .collect::<String>()
                + "\n"
        };
        TestFolder::new()
            .run(&format!("trace 11 --last {rounds}"))
            .gives(0, &(0..10).map(row).collect::<String>());
    }
}

#[test]
fn a_png_of_a_floor_has_hexagons_with_north_up() {
    // The reference tile, and the tile to its north-east. A column is 20 pixels and a row 35.
    let picture = Picture::render("24 --part 1", "ew\nne");
    assert_eq!((picture.width, picture.height), (120, 140));
    let at = |x, y| picture.symbol(day24_lobby::DAY, x, y);
    assert_eq!([at(50, 87), at(70, 52), at(30, 52), at(90, 87)], ['#', '#', '.', '.']);
    // A hexagon has a point where a square would have corners.
    assert_eq!([at(50, 106), at(34, 106), at(66, 106)], ['#', '.', '.']);
}

#[test]
fn large_grids_are_scaled_down_and_keep_their_cells() {
    let hall = Picture::render(
        "11 --rounds 0",
        &format!("{}{}\n", "#".repeat(1500), "L".repeat(1500)).repeat(30),
    );
    assert_eq!((hall.width, hall.height), (1000, 10));
    assert_eq!([10, 990].map(|x| hall.symbol(day11_seats::DAY, x, 5)), ['#', 'L']);

    let floor = Picture::render("24 --part 1", &format!("e\n{}", "se".repeat(100_000)));
    assert!((1000..=1200).contains(&floor.height) && floor.width <= 1200);
    assert_eq!(floor.pixels.chunks(3).counts().values().min(), Some(&2));
}

/// What is on the screen during each frame, and for how long.
fn animation(arguments: &str, input: &str) -> Vec<(Vec<u8>, u16)> {
    let folder = TestFolder::new();
    folder.pipe(&format!("render {arguments} -o out.gif"), input).gives(0, "");
    let decoder = gif::Decoder::new(File::open(folder.path("out.gif")).unwrap()).unwrap();
    let (width, palette) =
        (usize::from(decoder.width()), decoder.global_palette().unwrap().to_vec());
    let mut screen = vec![0; 3 * width * usize::from(decoder.height())];
    let show = |frame: gif::Frame| {
        let places =
            iproduct!(frame.top..frame.top + frame.height, frame.left..frame.left + frame.width);
        for ((y, x), &index) in places.zip(frame.buffer.iter()) {
            let at = 3 * (usize::from(y) * width + usize::from(x));
            screen[at..at + 3].copy_from_slice(&palette[3 * usize::from(index)..][..3]);
        }
        (screen.clone(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn a_short_gif_shows_every_round_slowly_and_holds_the_last() {
    let still =
        |round| Picture::render(&format!("11 --rounds {round}"), day11_seats::EXAMPLE).pixels;
    let expected = (0..=5).map(|round| (still(round), if round == 5 { 300 } else { 70 }));
    assert!(animation("11 -", day11_seats::EXAMPLE).into_iter().eq(expected));
}

#[test]
fn a_long_gif_skips_the_blinking_rounds() {
    let hall = format!("{}\n", "L".repeat(3)).repeat(30);
    let still = |round| Picture::render(&format!("11 --rounds {round}"), &hall).pixels;
    let expected = [0, 2, 4, 6, 8, 10, 12].map(|round| (still(round), 10));
    let frames = animation("11 - --rounds 13", &hall);
    assert!(frames.into_iter().eq(expected.into_iter().chain([(still(13), 300)])));
}

#[test]
fn a_gif_of_a_floor_shows_every_day() {
    let black = day24_lobby::DAY.style.unwrap().states[1].colour;
    let black_pixels =
        |(screen, _): (Vec<u8>, u16)| screen.chunks(3).filter(|&pixel| pixel == black).count();
    let days = animation("24 --days 3", "").into_iter().map(black_pixels).collect_vec();
    assert_eq!(days, [10, 15, 12, 25].map(|tiles| tiles * days[0] / 10));
}

#[test]
fn rle_has_gollys_coordinates_and_line_length() {
    let folder = TestFolder::new();
    let rle = || fs::read_to_string(folder.path("out.rle")).unwrap();
    folder.pipe("render 24 - --part 1 -o out.rle", "nw\nne\nsese").gives(0, "");
    assert_eq!(rle(), "#CXRLE Pos=-1,-1 Gen=0\nx = 4, y = 4, rule = B2/S12H\n2o3$3bo!\n");

    folder.run("render 24 -o out.rle").gives(0, "");
    let text = rle();
    assert!(
        text.lines().skip(2).all(|line| line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']))
    );
    let body: String = text.lines().skip(2).collect();
    let runs = body.split_inclusive(['b', 'o', '$']).filter_map(|run| run.strip_suffix('o'));
    assert_eq!(runs.map(|length| length.parse().unwrap_or(1)).sum::<u32>(), 2208);
}

#[test]
fn a_failed_run_leaves_the_folder_as_it_was() {
    let folder = TestFolder::new();
    folder.write("out/old.png", "e").write("out/folder.png/file", "");
    folder.run("render 24 --days 99999 -o out/old.png").refuses("limit");
    folder.run("render 24 out/old.png -o out/old.png").refuses("is the input");
    folder.run("render 11 -o out/new.rle").refuses("no rule for this day");
    folder.run("render 11 -o out/new.jpg").refuses(".png, .gif or .rle");
    // The run would be refused too, if it came to that.
    folder.run("render 24 --days 99999 -o out/folder.png").refuses("folder.png: it is a folder");
    folder.run("render 11 -o out/missing/new.png").refuses("cannot write");
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(folder.path("out/old.png")).unwrap(), "e");
}

#[cfg(unix)]
#[test]
fn only_a_regular_file_that_may_be_written_is_replaced() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let folder = TestFolder::new();
    let path = |name| folder.path(name);
    for (name, mode) in [("private.png", 0o600), ("locked.png", 0o444)] {
        folder.write(name, "old");
        fs::set_permissions(path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    let _socket = std::os::unix::net::UnixListener::bind(path("socket")).unwrap();
    for (link, to) in
        [("special.png", "socket"), ("dangling.png", "inputs/new"), ("loop.png", "loop.png")]
    {
        symlink(to, path(link)).unwrap();
    }

    folder.run("render 11 -o locked.png").refuses("locked.png: it is read-only");
    folder.run("render 11 -o special.png").refuses("special.png: it is not a regular file");
    folder.run("render 11 -o loop.png").refuses("cannot write loop.png");
    assert_eq!(fs::read(path("locked.png")).unwrap(), b"old");
    assert!(path("special.png").metadata().unwrap().file_type().is_socket());

    folder.run("render 11 -o private.png").gives(0, "");
    folder.run("render 11 -o dangling.png").gives(0, "");
    assert_eq!(path("private.png").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(path("dangling.png").is_symlink());
    assert_eq!(fs::read(path("inputs/new")).unwrap(), fs::read(path("private.png")).unwrap());
}
