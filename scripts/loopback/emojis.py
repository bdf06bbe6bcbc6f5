"""The application's own emojis. They outlast the bot's process."""

import re

from scripts.loopback.world import Json, Message, Refused, snowflake

LARGEST = 256 * 1024 * 4 // 3  # 256 KiB, in base64


class Emojis:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}

    def listed(self, body: None) -> Json:
        return {"items": [self._wire(emoji_id) for emoji_id in self.names]}

    def create(self, body: Json) -> Json:
        name, image = body["name"], body["image"]
        well_formed = re.fullmatch(r"\w{2,32}", name, re.ASCII) and image.startswith("data:image/")
        if not well_formed or len(image) > LARGEST or name in self.names.values():
            raise Refused(400, 50035)
        self.names[emoji_id := snowflake()] = name
        return self._wire(emoji_id)

    def delete(self, body: None, emoji_id: int) -> None:
        if not self.names.pop(emoji_id, None):
            raise Refused(404, 10014)

    def unknown_in(self, message: Message) -> bool:
        """On a button, which Discord refuses. In text it would only look wrong."""
        ids = ((control.get("emoji") or {}).get("id") for control in message.controls)
        return any(emoji_id and int(emoji_id) not in self.names for emoji_id in ids)

    def _wire(self, emoji_id: int) -> Json:
        return {"id": str(emoji_id), "name": self.names[emoji_id], "roles": [], "available": True}
