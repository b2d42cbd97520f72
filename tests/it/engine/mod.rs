//! The loops that play Terraria, held to each other and to exact values.

mod agreement;
