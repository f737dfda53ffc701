// What the page and the server say to each other. ../command.rs and ../view/ are the other end.

/** @import { Color, Grid, Point } from "../../web/points.js" */

/** @typedef {{ type: string } & Record<string, unknown>} Command */

/**
 * @typedef {object} Terms How a game is to be played.
 * @property {string} opponent A level from "1" to "5", "person" or "none".
 * @property {number} seconds
 * @property {Color} side
 * @property {string} rule
 * @property {string} size
 * @property {string | null} opening
 */

/**
 * @typedef {object} Settings
 * @property {Grid["rows"]} rows
 * @property {string} theme
 * @property {boolean} numbers
 * @property {boolean} analyse
 * @property {number} lines
 * @property {number} threads
 * @property {Terms} terms Those of the last game.
 */

/**
 * @typedef {object} Position
 * @property {Grid} grid
 * @property {string} rule
 * @property {Color} turn
 * @property {(Point & { color: Color, number: number | null })[]} stones
 * @property {Point | null} last
 * @property {Point[] | null} winningLine
 * @property {(Point & { foul: string })[]} forbidden
 * @property {string} text
 */

/**
 * @typedef {object} Input What a click on the board does.
 * @property {Color | null} lays The stone that it lays, if it lays one.
 * @property {Point[] | null} only The points that may be clicked, if not every free one.
 * @property {boolean} fenced Whether those are a square to outline.
 * @property {Point[]} offers Fifth moves.
 */

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} detail
 * @property {boolean} busy
 * @property {{ label: string, command: Command, primary: boolean }[]} buttons
 */

/**
 * @typedef {object} TreeNode Parents come before their children, and a main line before its variations.
 * @property {number} id Its place in the list.
 * @property {number | null} parent
 * @property {number} number
 * @property {Color} color
 * @property {Point | null} point
 * @property {string} comment Its beginning.
 * @property {boolean} bad
 * @property {boolean} more Whether moves after it are left out.
 */

/**
 * @typedef {object} Tree
 * @property {TreeNode[]} nodes The first is the start, which has no move.
 * @property {number} cursor
 * @property {string} comment
 * @property {(Point & { text: string })[]} labels
 */

/**
 * @typedef {object} Review
 * @property {number | null} current The place of the position shown, if it is on the reviewed line.
 * @property {(number | null)[]} chances
 * @property {number[]} marked
 * @property {string} verdict On the move at the cursor.
 * @property {string} summary
 * @property {Point | null} better
 */

/** @typedef {{ moves: Point[], chance: number, verdict: string, brief: string }} Line */
/** @typedef {{ depth: number, nodes: number, lines: Line[], done: boolean }} Analysis */

/**
 * @typedef {object} View Everything that the page shows.
 * @property {number} table The number under which the game is kept.
 * @property {number} handled How many of this page's commands it reflects.
 * @property {"play" | "study" | "setup"} mode
 * @property {[string, string]} names
 * @property {Color | null} toAct
 * @property {string} caption
 * @property {Position} position
 * @property {Input | null} input
 * @property {Prompt | null} prompt
 * @property {string[]} refused The commands that make no sense now.
 * @property {Point | null} hint
 * @property {Tree} tree
 * @property {Review | null} review
 * @property {Analysis | null} analysis
 * @property {{ name: string, game: number, games: number } | null} file
 * @property {Settings} settings
 */

/**
 * @typedef {object} Messages By their type.
 * @property {{ maxBytes: number, cores: number }} welcome
 * @property {View} view
 * @property {object} ask For the terms of a game, since there is none to go on with.
 * @property {Analysis} analysis
 * @property {{ text: string, undoable: boolean }} notice
 * @property {{ text: string }} refusal
 * @property {{ name: string, text: string }} download
 * @property {{ games: { table: number, title: string, savedAt: number }[] }} recent
 */

export {};
