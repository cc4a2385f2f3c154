"""The floor that the gateway is measured against: a stock bot that commits one row per tap."""

import os

import aiosqlite
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler


async def open_database(application):
    database = application.bot_data["database"] = await aiosqlite.connect("bare.db")
    await database.execute("PRAGMA journal_mode=WAL")
    await database.execute("PRAGMA synchronous=FULL")
    await database.execute("CREATE TABLE IF NOT EXISTS taps (data TEXT, user INTEGER)")


async def send_card(update, context):
    button = InlineKeyboardButton("Approve", callback_data=str(update.update_id))
    await update.message.reply_text("A card", reply_markup=InlineKeyboardMarkup([[button]]))


async def record_tap(update, context):
    query, database = update.callback_query, context.bot_data["database"]
    await database.execute("INSERT INTO taps VALUES (?, ?)", (query.data, query.from_user.id))
    await database.commit()
    await query.answer("Approved")
    await query.edit_message_text("Approved")


def main():
    application = (
        Application.builder()
        .token(os.environ["APPROVAL_BOT_TELEGRAM_TOKEN"])
        .base_url(os.environ["APPROVAL_BOT_TELEGRAM_API_URL"] + "/bot")
        .post_init(open_database)
        .build()
    )
    application.add_handler(CommandHandler("card", send_card))
    application.add_handler(CallbackQueryHandler(record_tap))
    application.run_polling()


if __name__ == "__main__":
    main()
