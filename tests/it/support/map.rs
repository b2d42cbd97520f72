//! Writes `.Civ6Map` files with the oddities of real ones: no keys, rows out of order, float ids.

use std::path::Path;

/// `plot` gives a tile's terrain, feature and continent, without their prefixes.
pub fn write(
    path: &Path,
    (width, height): (usize, usize),
    plot: impl Fn(usize, usize) -> (&'static str, &'static str, String),
) {
    let mut sql = format!(
        "BEGIN; CREATE TABLE Map (Width, Height, WrapX, MapSizeType); INSERT INTO Map VALUES ({width}, {height}, 0, 'MAPSIZE_DUEL');
         CREATE TABLE Plots (ID, TerrainType, ContinentType); CREATE TABLE PlotFeatures (ID REAL, FeatureType);"
    );
    for id in (0..width * height).rev() {
        let (terrain, feature, continent) = plot(id % width, id / width);
        let continent =
            if continent.is_empty() { continent } else { format!("CONTINENT_{continent}") };
        sql += &format!("INSERT INTO Plots VALUES ({id}, 'TERRAIN_{terrain}', '{continent}');");
        if !feature.is_empty() {
            sql += &format!("INSERT INTO PlotFeatures VALUES ({id}.0, 'FEATURE_{feature}');");
        }
    }
    rusqlite::Connection::open(path).unwrap().execute_batch(&(sql + "COMMIT;")).unwrap();
}

/// The tiles beside one, on a map of this size.
pub fn neighbours((x, y): (i64, i64), (width, height): (i64, i64), wraps: bool) -> Vec<usize> {
    let shift = y % 2;
    let around = [
        (x - 1, y),
        (x + 1, y),
        (x - 1 + shift, y - 1),
        (x + shift, y - 1),
        (x - 1 + shift, y + 1),
        (x + shift, y + 1),
    ];
    let wrapped = around.map(|(x, y)| (if wraps { x.rem_euclid(width) } else { x }, y));
    wrapped
        .into_iter()
        .filter(|(x, y)| (0..width).contains(x) && (0..height).contains(y))
        .map(|(x, y)| (y * width + x) as usize)
        .collect()
}
